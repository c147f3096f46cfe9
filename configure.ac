AC_PREREQ([2.69])
AC_INIT([modelc], [0.1.0])
AC_CONFIG_SRCDIR([include/libmodel/export.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG

# The generator runs during the build, so a cross build needs a second compiler.
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for programs that run during the build])
AC_ARG_VAR([CFLAGS_FOR_BUILD], [flags for CC_FOR_BUILD, used to compile and to link])
AS_IF([test "$cross_compiling" = yes],
  [: "${CC_FOR_BUILD=cc}" "${CFLAGS_FOR_BUILD=-O2}"],
  [: "${CC_FOR_BUILD=$CC}" "${CFLAGS_FOR_BUILD=$CFLAGS $LDFLAGS}"])

PKG_CHECK_MODULES([DEPS], [libxml-2.0 qhull_r libpng])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wundef"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
