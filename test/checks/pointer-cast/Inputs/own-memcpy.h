#ifdef __cplusplus
extern "C"
#endif
void *memcpy(void *, const void *, __SIZE_TYPE__);
