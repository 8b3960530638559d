#include "regs.h"

void set_baud(volatile struct regs *r) { r->baud = 9600; }
