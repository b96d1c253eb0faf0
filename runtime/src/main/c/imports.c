/* Points the calls that loaded files make to a function of the C library at one of ours. */
#define _GNU_SOURCE
#include "cruller.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct redirection {
    const char *file, *function;
    void *replacement;
};

static uintptr_t dynamic_entry(const Elf64_Dyn *entries, int tag) {
    while (entries->d_tag != DT_NULL && entries->d_tag != tag) {
        entries++;
    }
    return entries->d_tag == tag ? entries->d_un.d_ptr : 0;
}

/* glibc has made these addresses absolute on most processors. */
static void *dynamic_table(const Elf64_Dyn *entries, int tag, uintptr_t base) {
    uintptr_t address = dynamic_entry(entries, tag);
    return (void *)(address < base ? base + address : address);
}

static void redirect_in_table(const struct redirection *wanted, const Elf64_Dyn *entries, uintptr_t base, int table_tag,
                              int size_tag) {
    const Elf64_Sym *symbols = dynamic_table(entries, DT_SYMTAB, base);
    const char *names = dynamic_table(entries, DT_STRTAB, base);
    const Elf64_Rela *imports = dynamic_table(entries, table_tag, base);
    size_t count = dynamic_entry(entries, size_tag) / sizeof *imports;
    for (size_t i = 0; i < count; i++) {
        const char *name = names + symbols[ELF64_R_SYM(imports[i].r_info)].st_name;
        uintptr_t slot = base + imports[i].r_offset;
        if (strcmp(name, wanted->function) == 0 &&
            mprotect((void *)(slot - slot % getpagesize()), getpagesize(), PROT_READ | PROT_WRITE) == 0) {
            *(void **)slot = wanted->replacement;
        }
    }
}

static int redirect_in_file(struct dl_phdr_info *file, size_t size, void *redirection) {
    (void)size;
    const struct redirection *wanted = redirection;
    bool is_meant = wanted->file == NULL || strcmp(basename(file->dlpi_name), wanted->file) == 0;
    for (int i = 0; is_meant && i < file->dlpi_phnum; i++) {
        const Elf64_Dyn *entries = (const Elf64_Dyn *)(file->dlpi_addr + file->dlpi_phdr[i].p_vaddr);
        if (file->dlpi_phdr[i].p_type == PT_DYNAMIC && entries != _DYNAMIC) {
            redirect_in_table(wanted, entries, file->dlpi_addr, DT_JMPREL, DT_PLTRELSZ);
            redirect_in_table(wanted, entries, file->dlpi_addr, DT_RELA, DT_RELASZ);
        }
    }
    return 0;
}

void cruller_redirect(const char *file, const char *function, void *replacement) {
    dl_iterate_phdr(redirect_in_file, &(struct redirection){file, function, replacement});
}
