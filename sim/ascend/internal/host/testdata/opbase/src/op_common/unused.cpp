#error "No operator needs this unit, so none builds it."
