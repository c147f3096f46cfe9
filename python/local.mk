EXTRA_DIST += pyproject.toml python/backend python/modelc python/modelc_command.py python/tests

# What the wheel holds. Make builds generated sources first only for its standard targets.
python-parts: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) libmodel.la modelc$(EXEEXT)
.PHONY: python-parts
