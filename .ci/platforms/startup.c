/* What a DLL would get from Microsoft's start-up library: thread-local storage and an entry point. */
#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name)))

IN_SECTION(".tls") char _tls_start;
IN_SECTION(".tls$ZZZ") char _tls_end;
IN_SECTION(".CRT$XLA") const PIMAGE_TLS_CALLBACK before_callbacks = 0;
IN_SECTION(".CRT$XLZ") const PIMAGE_TLS_CALLBACK after_callbacks = 0;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&_tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&_tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

/* Floats and Rust's panics refer to these, and never read them. */
int _fltused;
void *type_info_table[1] __asm__("\"??_7type_info@@6B@\"");

BOOL _DllMainCRTStartup(void *module, DWORD reason, void *reserved) { return TRUE; }
