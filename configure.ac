AC_PREREQ([2.69])
AC_INIT([modelc], [0.2.0])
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

DEPS_MODULES="libxml-2.0 qhull_r libpng libdeflate libmd minizip zlib"
PKG_CHECK_MODULES([DEPS], [$DEPS_MODULES])
# For zip entries that bzip2 packed. Debian gives it no pkg-config file.
AC_CHECK_LIB([bz2], [BZ2_bzBuffToBuffDecompress], [DEPS_LIBS="$DEPS_LIBS -lbz2"],
  [AC_MSG_ERROR([libbz2 is required])])

# iconv is a library of its own on macOS, and wherever the dependencies bring GNU's header along.
# That header renames the functions, so AC_SEARCH_LIBS would not do.
saved_CPPFLAGS=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $DEPS_CFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("", "");]])],
  [ICONV_LIBS=], [ICONV_LIBS=-liconv])
CPPFLAGS=$saved_CPPFLAGS
DEPS_LIBS="$DEPS_LIBS $ICONV_LIBS"

# On macOS, _XOPEN_SOURCE alone hides some names.
AC_DEFINE([_DARWIN_C_SOURCE])

# All that a static link needs, in order. Qhull's archive has another name, and the pkg-config files
# leave out the C++ library that ICU needs.
static_modules=$DEPS_MODULES
PKG_CHECK_EXISTS([qhullstatic_r],
  [static_modules=$(echo "$DEPS_MODULES" | sed s/qhull_r/qhullstatic_r/)])
STATIC_LIBS="$($PKG_CONFIG --static --libs $static_modules) $ICONV_LIBS -lbz2"
AS_CASE([$STATIC_LIBS], [*-licuuc*], [STATIC_LIBS="$STATIC_LIBS -lstdc++"])
AC_SUBST([STATIC_LIBS])
PKG_INSTALLDIR
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

# modelc-import is built if its libraries are there; --with-import insists on it.
AC_ARG_WITH([import], [AS_HELP_STRING([--without-import], [do not build modelc-import])])
have_import=no
AS_IF([test "$with_import" != no],
  [PKG_CHECK_MODULES([IMPORT], [assimp yaml-0.1 libjpeg], [have_import=yes],
    [AS_IF([test "$with_import" = yes], [AC_MSG_ERROR([$IMPORT_PKG_ERRORS])])])])
AM_CONDITIONAL([HAVE_IMPORT], [test "$have_import" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wundef"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

# Loading shared libraries, ICU and libstdc++ above all, takes longer than compiling a small model.
# With this option the program takes each dependency from its archive where there is one.
AC_ARG_ENABLE([static-deps],
  [AS_HELP_STRING([--enable-static-deps], [link dependencies into modelc, which then starts faster])])
CLI_LDFLAGS=
CLI_LIBS=$DEPS_LIBS
AS_IF([test "$enable_static_deps" = yes], [
  AC_MSG_CHECKING([whether modelc can link its dependencies from archives])
  archives=
  for flag in $STATIC_LIBS; do
    archive=$(echo "$flag" | sed 's/^-l\(.*\)/lib\1.a/')
    AS_CASE([$archive], [-* | libc.a | libdl.a | libm.a | libpthread.a], [],
      [test ! -f "$($CC -print-file-name="$archive")" || flag=-l:$archive])
    archives="$archives $flag"
  done
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $DEPS_CFLAGS" LIBS="-pthread -static-libgcc $archives -lm $LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[
#include <libqhull_r/qhull_ra.h>
#include <libxml/parser.h>
]], [[static qhT hull;
qh_zero(&hull, stderr);
return xmlReadMemory("<a/>", 4, NULL, NULL, 0) == NULL;]])],
    [AC_MSG_RESULT([yes])
     CLI_LDFLAGS=-Wc,-static-libgcc CLI_LIBS=$archives],
    [AC_MSG_FAILURE([they do not link; leave out --enable-static-deps])])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
])
AC_SUBST([CLI_LDFLAGS])
AC_SUBST([CLI_LIBS])

AC_CONFIG_FILES([Makefile libmodel.pc])
AC_OUTPUT
