/* Stands in for libstdc++'s std::random_device, which asks the processor. This one calls getrandom,
 * which a worker answers from its seat's seed. The names are those of the members, mangled. */
#include <sys/random.h>

/* The constructor's work, for either kind of std::string, and the destructor's. */
void _ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(void) {}
void _ZNSt13random_device7_M_initERKSs(void) {}
void _ZNSt13random_device7_M_finiEv(void) {}

double _ZNKSt13random_device13_M_getentropyEv(void) { return 32; }

unsigned _ZNSt13random_device9_M_getvalEv(void) {
    unsigned value;
    return getrandom(&value, sizeof value, 0) == sizeof value ? value : 0;
}
