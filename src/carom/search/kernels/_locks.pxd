# Python's own locks, which can be used without the GIL. _locks.py documents each one.
cdef extern from "pythread.h" nogil:
    ctypedef void* Lock "PyThread_type_lock"
    Lock new_lock "PyThread_allocate_lock" ()
    void free_lock "PyThread_free_lock" (Lock lock)
    bint acquire "PyThread_acquire_lock" (Lock lock, bint waits)
    void release "PyThread_release_lock" (Lock lock)
