# Optional: `make` works without it. In a git clone, `autoconf` turns this into ./configure.
AC_INIT([minesweeperd], m4_esyscmd_s([sed -n 's/^VERSION = //p' Makefile]))
AC_CONFIG_SRCDIR([src/main.c])
AS_IF([test "$srcdir" != .],
      [AC_MSG_ERROR([run ./configure in the source folder; `make BUILD=DIR' builds elsewhere])])

AC_ARG_WITH([postgresql],
            [AS_HELP_STRING([--with-postgresql],
                            [support postgresql:// databases (default: if libpq is found)])],
            [], [with_postgresql=check])
AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])

AC_PROG_CC
AC_CHECK_TOOL([AR], [ar], [ar])
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config])
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is needed])])

AC_CHECK_HEADERS([stdatomic.h sys/epoll.h sys/eventfd.h sys/random.h], [],
                 [AC_MSG_ERROR([a C11 compiler and Linux are needed])])

# MS_CHECK_LIBRARY(MODULE, FUNCTION, IF-FOUND, IF-NOT): pkg-config knows it, and it links.
AC_DEFUN([MS_CHECK_LIBRARY], [
    AC_MSG_CHECKING([for $1])
    found=no
    AS_IF([flags=$($PKG_CONFIG --libs "$1" 2>&AS_MESSAGE_LOG_FD)], [
        saved_LIBS=$LIBS
        LIBS="$flags $LIBS"
        AC_LINK_IFELSE([AC_LANG_CALL([], [$2])], [found=yes])
        LIBS=$saved_LIBS
    ])
    AC_MSG_RESULT([$found])
    AS_IF([test $found = yes], [$3], [$4])
])

# MS_RECENT(NAME): "NAME >= VERSION", with the oldest version that the Makefile takes.
AC_DEFUN([MS_RECENT], [$1 >= m4_esyscmd_s([sed -n 's/^OLDEST_$1 = //p' Makefile])])

# MS_NEED_LIBRARY(MODULE, FUNCTION, DEBIAN-PACKAGE)
AC_DEFUN([MS_NEED_LIBRARY],
         [MS_CHECK_LIBRARY([$1], [$2], [], [AC_MSG_ERROR([$1 is needed (on Debian, $3)])])])

MS_NEED_LIBRARY(MS_RECENT([libmicrohttpd]), [MHD_start_daemon], [libmicrohttpd-dev])
MS_NEED_LIBRARY(MS_RECENT([jansson]), [json_loadb], [libjansson-dev])
MS_NEED_LIBRARY([uuid], [uuid_generate_sha1], [uuid-dev])
MS_NEED_LIBRARY(MS_RECENT([sqlite3]), [sqlite3_open_v2], [libsqlite3-dev])
MS_NEED_LIBRARY([libutf8proc], [utf8proc_map], [libutf8proc-dev])

AS_CASE([$with_postgresql],
        [no], [],
        [yes], [MS_NEED_LIBRARY(MS_RECENT([libpq]), [PQconnectdb], [libpq-dev])],
        [check], [MS_CHECK_LIBRARY(MS_RECENT([libpq]), [PQconnectdb],
                                   [with_postgresql=yes], [with_postgresql=no])],
        [AC_MSG_ERROR([--with-postgresql takes no folder: add it to PKG_CONFIG_PATH])])
AC_SUBST([with_postgresql])

AC_CONFIG_FILES([config.mk])
AC_OUTPUT
AC_MSG_NOTICE([prefix: $prefix; PostgreSQL: $with_postgresql. Now run make.])
