# Works as it stands. The optional ./configure writes config.mk, which overrides these defaults.
-include config.mk

VERSION = 1.1.0
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

# The libraries, by their names in pkg-config, and the oldest versions that will do.
PACKAGES = libmicrohttpd jansson uuid sqlite3 libutf8proc
OLDEST_libmicrohttpd = 0.9.75
OLDEST_jansson = 2.13
OLDEST_sqlite3 = 3.37
OLDEST_libpq = 14
WITH_POSTGRESQL ?= $(shell $(PKG_CONFIG) --exists 'libpq >= $(OLDEST_libpq)' && echo yes || echo no)

# On 32-bit systems, glibc otherwise ends files at 2 GiB and time in 2038.
DEFINES = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -DMINESWEEPERD_VERSION='"$(VERSION)"'
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla

LIBRARY_SOURCES := $(wildcard src/engine/*.c src/solver/*.c)
SERVER_SOURCES := $(filter-out src/main.c $(LIBRARY_SOURCES), \
                               $(wildcard src/*.c src/*/*.c src/*/*/*.c))
ifeq ($(WITH_POSTGRESQL),yes)
PACKAGES += libpq
DEFINES += -DWITH_POSTGRESQL
else
SERVER_SOURCES := $(filter-out src/store/postgres/% src/sql/postgres%,$(SERVER_SOURCES))
endif

HARDENING_CFLAGS ?= -fPIE -fstack-protector-strong -fstack-clash-protection $(FORTIFY)
HARDENING_LDFLAGS ?= -pie -Wl,-z,relro,-z,now,-z,noexecstack

# `make SANITIZE=thread BUILD=build/tsan` and the like. Fortified calls would bypass a sanitizer;
# they also need an optimised build, and a packager may have chosen a level already.
ifdef SANITIZE
SANITIZER_FLAGS = -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else ifeq ($(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS)),)
FORTIFY = $(if $(filter-out -O0,$(filter -O%,$(CFLAGS))),-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
endif

PACKAGE_CFLAGS := $(shell $(PKG_CONFIG) --silence-errors --cflags $(PACKAGES))
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --silence-errors --libs $(PACKAGES))
ALL_CPPFLAGS = -Iinclude -Isrc -I$(BUILD)/generated $(DEFINES) $(PACKAGE_CFLAGS) $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -pthread $(WARNINGS) $(HARDENING_CFLAGS) $(SANITIZER_FLAGS) $(CFLAGS)
# musl takes its threads' stack size from this, and otherwise gives them 128 KiB.
ALL_LDFLAGS = -Wl,-z,stack-size=2097152 $(HARDENING_LDFLAGS) $(LDFLAGS)
# Some 32-bit processors, ARMv6 among them, have no instructions for 64-bit atomics.
ATOMIC_LIBS := $(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>&1 | \
                       grep -q 'ATOMIC_LLONG_LOCK_FREE 1' && echo -latomic)
ALL_LIBS = $(PACKAGE_LIBS) -lm $(ATOMIC_LIBS) $(LDLIBS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
LINK = $(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(ALL_LIBS)

DAEMON = $(BUILD)/minesweeperd
LIBRARY = $(BUILD)/libminesweeper.a
# All of the daemon but main(), so that tests and benchmarks can link its parts.
SERVER = $(BUILD)/libserver.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(DAEMON) $(LIBRARY)

$(DAEMON): $(BUILD)/src/main.o $(SERVER) $(LIBRARY)
	$(LINK)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
$(SERVER): $(call objects,$(SERVER_SOURCES))
$(LIBRARY) $(SERVER):
	@mkdir -p $(@D)
	$(RM) $@
	$(AR) qcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# Everything is rebuilt when the flags change, as they do once libpq has been installed.
FLAGS := $(strip $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(ALL_LDFLAGS) $(ALL_LIBS))
ifneq ($(FLAGS),$(file <$(BUILD)/flags))
.PHONY: $(BUILD)/flags
endif
$(BUILD)/flags:
	@mkdir -p $(@D)
	@printf '%s' '$(subst ','\'',$(FLAGS))' >$@

# Names each library that is missing or too old, before the compiler can stumble on it.
check_package = if ! found=$$($(PKG_CONFIG) --modversion $(1) 2>/dev/null); then \
                    echo "$(1) is needed, and pkg-config does not find it"; \
                elif ! $(PKG_CONFIG) --atleast-version=$(or $(OLDEST_$(1)),0) $(1); then \
                    echo "$(1) $$found is too old: $(OLDEST_$(1)) or later is needed"; \
                fi;
$(call objects,src/main.c $(SERVER_SOURCES)): | $(BUILD)/packages-checked
$(BUILD)/packages-checked: $(BUILD)/flags
	@! { $(foreach package,$(PACKAGES),$(call check_package,$(package))) } | grep . >&2
	@touch $@

clean:
	$(RM) -r $(BUILD)

include $(wildcard src/*/*.mk packaging/*.mk tests/*.mk tests/*/*.mk)
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d \
                    $(BUILD)/tests/*/*.d $(BUILD)/tests/*/*/*.d)
