# The daemon on other systems than this one. It runs as root, or through sudo.
#   make check-platforms                 Debian 13 and musl, in a new root that is then removed
#   make check-platforms ROOT=folder     in a root that is made once, and kept

.PHONY: check-platforms
check-platforms:
	tests/platforms/platforms.sh $(ROOT)
