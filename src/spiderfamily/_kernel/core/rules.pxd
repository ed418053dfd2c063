from .position cimport Position
from .tables cimport Rules


cdef class NativeRules:
    cdef Rules tables

    cdef int read(self, Position* p, layout) except -1
