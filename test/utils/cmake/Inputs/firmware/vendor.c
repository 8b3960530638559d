#include "uart.c"
