# The table of powers of ten is computed during the build.
powers_sources = gen/powers.c src/base/number_big.h src/base/number_binary.h
EXTRA_DIST += gen/powers.c
CLEANFILES += generated/make-powers generated/powers.c
nodist_libcore_la_SOURCES += generated/powers.c

generated/powers.c: $(powers_sources)
	$(AM_V_GEN)$(MKDIR_P) generated && \
	  $(CC_FOR_BUILD) -std=c11 $(WARNING_CFLAGS) $(CFLAGS_FOR_BUILD) -I$(srcdir)/src \
	    -o generated/make-powers $(srcdir)/gen/powers.c && \
	  generated/make-powers > $@.tmp && mv $@.tmp $@
