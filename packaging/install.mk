# The shared library, installation and the release tarball.
#   make install prefix=/usr DESTDIR=/tmp/stage

# PREFIX is as good as prefix. Only on the command line does it overrule ./configure.
ifeq ($(origin PREFIX),command line)
prefix = $(PREFIX)
endif
prefix ?= $(or $(PREFIX),/usr/local)
exec_prefix ?= $(prefix)
bindir ?= $(exec_prefix)/bin
libdir ?= $(exec_prefix)/lib
includedir ?= $(prefix)/include
datarootdir ?= $(prefix)/share
mandir ?= $(datarootdir)/man
unitdir ?= $(prefix)/lib/systemd/system
pkgdatadir = $(datarootdir)/minesweeperd
INSTALL ?= install

SONAME = libminesweeper.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY = $(BUILD)/libminesweeper.so.$(VERSION)
PUBLIC_HEADERS = $(wildcard include/minesweeper/*.h)
UNITS = minesweeperd.service minesweeperd-backup.service minesweeperd-backup.timer
PROGRAMS = minesweeperd minesweeperd-backup
DIST = minesweeperd-$(VERSION)

.PHONY: install uninstall dist distclean
all: $(SHARED_LIBRARY)

# One set of objects serves both libraries, and calls within them stay direct.
$(call objects,$(LIBRARY_SOURCES)): ALL_CFLAGS += -fPIC -fno-semantic-interposition

$(SHARED_LIBRARY): $(call objects,$(LIBRARY_SOURCES)) packaging/libminesweeper.map
	$(CC) $(ALL_CFLAGS) $(filter-out -pie,$(ALL_LDFLAGS)) -shared -Wl,-soname,$(SONAME) \
	    -Wl,--version-script,$(filter %.map,$^) -o $@ $(filter %.o,$^) -lm

# $(call fill_in,NAME,FOLDER) installs packaging/NAME.in as FOLDER/NAME.
fill_in = sed $(foreach name,VERSION prefix bindir libdir includedir,-e 's|@$(name)@|$($(name))|g') \
              packaging/$(1).in >'$(DESTDIR)$(2)/$(1)' && chmod 644 '$(DESTDIR)$(2)/$(1)'

# The units and the pkg-config file hold the prefix, and some shells leave the ~ in prefix=~/x.
install: all
	$(if $(filter-out /%,$(prefix)),$(error the prefix must be an absolute path, not $(prefix)))
	$(INSTALL) -d '$(DESTDIR)$(bindir)' '$(DESTDIR)$(libdir)/pkgconfig' '$(DESTDIR)$(unitdir)' \
	    '$(DESTDIR)$(includedir)/minesweeper' '$(DESTDIR)$(mandir)/man1'
	$(INSTALL) -m 755 $(DAEMON) packaging/minesweeperd-backup '$(DESTDIR)$(bindir)'
	$(INSTALL) -m 644 $(LIBRARY) $(SHARED_LIBRARY) '$(DESTDIR)$(libdir)'
	ln -sf $(notdir $(SHARED_LIBRARY)) '$(DESTDIR)$(libdir)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(libdir)/libminesweeper.so'
	$(INSTALL) -m 644 $(PUBLIC_HEADERS) '$(DESTDIR)$(includedir)/minesweeper'
	$(call fill_in,minesweeper.pc,$(libdir)/pkgconfig)
	$(foreach name,$(PROGRAMS),$(call fill_in,$(name).1,$(mandir)/man1) &&) true
	$(foreach name,$(UNITS),$(call fill_in,$(name),$(unitdir)) &&) true
	$(INSTALL) -d '$(DESTDIR)$(pkgdatadir)'
	cp -R docker/nginx packaging/monitoring '$(DESTDIR)$(pkgdatadir)'
	chmod -R u=rwX,go=rX '$(DESTDIR)$(pkgdatadir)'

uninstall:
	$(RM) $(PROGRAMS:%='$(DESTDIR)$(bindir)/%') $(PROGRAMS:%='$(DESTDIR)$(mandir)/man1/%.1') \
	    $(UNITS:%='$(DESTDIR)$(unitdir)/%') '$(DESTDIR)$(libdir)/pkgconfig/minesweeper.pc' \
	    $(foreach end,a so,'$(DESTDIR)$(libdir)/libminesweeper.$(end)') \
	    '$(DESTDIR)$(libdir)/$(SONAME)' '$(DESTDIR)$(libdir)/$(SONAME)'.*
	$(RM) -r '$(DESTDIR)$(includedir)/minesweeper' '$(DESTDIR)$(pkgdatadir)'

# The files that git tracks, as they are now, and a ready ./configure. The same files give the same
# bytes.
dist:
	$(RM) -r $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	git ls-files -z >$(BUILD)/dist-files
	xargs -0 cp --parents -t $(BUILD)/$(DIST) <$(BUILD)/dist-files
	cd $(BUILD)/$(DIST) && autoconf && $(RM) -r autom4te.cache
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --mode=u+w,go=rX --mtime=@$$(git log -1 --format=%ct) $(DIST)
	$(RM) -r $(BUILD)/$(DIST) $(BUILD)/dist-files

distclean: clean
	$(RM) -r config.mk config.log config.status autom4te.cache
