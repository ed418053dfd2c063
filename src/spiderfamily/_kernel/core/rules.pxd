from .position cimport Position
from .tables cimport Rules


cdef class NativeRules:
    cdef Rules tables

    cdef int read(self, Position* p, layout) except -1
    cdef int read_known(self, Position* p, layout) except -1
