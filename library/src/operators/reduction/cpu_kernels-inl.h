#include "operators/reduction/reducers-inl.h"

#include "operators/reduction/normalizers-inl.h"
