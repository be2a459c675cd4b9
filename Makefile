# Installs the C interface: `make && sudo make install`, or `make install PREFIX=$HOME/.local`.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
PROFILE ?= release

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
abi := $(shell sed -n 's/.*define MARBLES_ABI_VERSION //p' include/marbles.h)
built := $(or $(CARGO_TARGET_DIR),target)/$(PROFILE:dev=debug)

ifeq ($(shell uname),Darwin)
shared := libmarbles.dylib
versioned := libmarbles.$(abi).dylib
naming := -install_name,@rpath/$(versioned)
else
shared := libmarbles.so
versioned := $(shared).$(abi)
naming := -soname,$(versioned)
endif

.PHONY: all install uninstall
all: $(built)/libmarbles.libs

# What the static library needs. `sudo make install` finds this current, and so needs no cargo.
$(built)/libmarbles.libs: Cargo.toml Cargo.lock $(shell find src include -type f)
	cargo rustc --locked --profile $(PROFILE) --lib --no-default-features --features ffi --crate-type staticlib,cdylib \
	    -- -C link-arg=-Wl,$(naming) --print native-static-libs=$(abspath $@)
	touch $@

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 include/marbles.h include/marbles.hpp "$(DESTDIR)$(PREFIX)/include"
	install -m 644 $(built)/libmarbles.a "$(DESTDIR)$(LIBDIR)"
	install $(built)/$(shared) "$(DESTDIR)$(LIBDIR)/$(versioned)"
	ln -sf $(versioned) "$(DESTDIR)$(LIBDIR)/$(shared)"
	printf '%s\n' 'Name: marbles' 'Description: A SIMD engine for worlds of circles and spheres' 'Version: $(version)' \
	    'Cflags: -I$(abspath $(PREFIX))/include' 'Libs: -L$(abspath $(LIBDIR)) -lmarbles' \
	    "Libs.private: $$(cat $(built)/libmarbles.libs)" >"$(DESTDIR)$(LIBDIR)/pkgconfig/marbles.pc"

uninstall:
	cd "$(DESTDIR)$(PREFIX)/include" && rm -f marbles.h marbles.hpp
	cd "$(DESTDIR)$(LIBDIR)" && rm -f libmarbles.a $(shared) $(versioned) pkgconfig/marbles.pc
