"""Which system calls student code can make. Whatever is not listed here fails."""

import errno
import fcntl
import os
import socket
import termios

from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arch, Arg, SyscallFilter, resolve_syscall

CLONE_THREAD = 0x10000
LOW_32_BITS = 0xFFFFFFFF
UNKNOWN_SYSCALL = -1

ALLOWED = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek sendfile close close_range
    dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64 umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise msync mbind membarrier
    futex rseq set_robust_list set_tid_address sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm getitimer setitimer exit exit_group wait4
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp
    getrandom getrlimit getrusage sysinfo uname
    sendto recvfrom getsockname getsockopt shutdown
"""
# Landlock does not govern these, so they must not happen; but `shutil.copy` must not fail.
IGNORED = "chmod fchmod fchmodat utime utimes utimensat"
# On this error, the C library and Python fall back on calls that are allowed.
UNSUPPORTED = "clone3 openat2 copy_file_range fchmodat2"
NO_ATTRIBUTES = "listxattr llistxattr flistxattr"

IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX)
# Not F_SETOWN, which aims signals at any process.
FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)


class SyscallRules:
    """Worked out once in the template; each fork adds its own process id and applies them."""

    def __init__(self) -> None:
        self._filter = SyscallFilter(ERRNO(errno.EPERM))
        for action, names in (
            (ALLOW, ALLOWED),
            (ERRNO(0), IGNORED),
            (ERRNO(errno.ENOSYS), UNSUPPORTED),
            (ERRNO(errno.ENOTSUP), NO_ATTRIBUTES),
        ):
            for name in names.split():
                self._add(action, name)

        # Threads but no processes: nothing can outlive the run or multiply its memory limit.
        self._add(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
        # asyncio needs a connected pair. A datagram pair could be aimed at another socket.
        stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
        self._add(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
        self._add(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
        for name, commands in (("ioctl", IOCTLS), ("fcntl", (*FCNTLS, fcntl.F_SETFL))):
            for command in commands:
                self._add(ALLOW, name, Arg(1, MASKED_EQ, LOW_32_BITS, command))
        # Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty any file that can be read.
        for name, flags in (("open", 1), ("openat", 2)):
            self._add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
            for mode in (os.O_WRONLY, os.O_RDWR):
                self._add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))

    def apply(self) -> None:
        for name in ("kill", "tgkill"):
            self._add(ALLOW, name, Arg(0, EQ, os.getpid()))
        self._filter.load()

    def _add(self, action: int, name: str, *conditions: Arg) -> None:
        # A call that this libseccomp has never heard of stays denied.
        if resolve_syscall(Arch.NATIVE, name) != UNKNOWN_SYSCALL:
            self._filter.add_rule(action, name, *conditions)
