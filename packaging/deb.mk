# The Debian packages, left in $(BUILD). They are built from a copy, with Debian's own flags.

DEB_SOURCES = Makefile README.md openapi.yaml debian docs include packaging src docker/nginx
DEB_TREE = $(BUILD)/deb/$(DIST)

.PHONY: deb
deb:
	@[ "$$(dpkg-parsechangelog -S Version)" = $(VERSION) ] || { \
	    echo "make deb needs ./dev install deb, and $(VERSION) atop debian/changelog" >&2; exit 1; }
	$(RM) -r $(BUILD)/deb
	mkdir -p $(DEB_TREE)
	cp -R --parents $(DEB_SOURCES) $(DEB_TREE)
	cd $(DEB_TREE) && env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u SANITIZE -u CFLAGS -u LDFLAGS \
	    dpkg-buildpackage --build=binary --no-sign --no-pre-clean
	cp $(BUILD)/deb/*.deb $(BUILD)
