package dev.cruller.abi.route;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * Writes a shared library for Linux in which each function only jumps to the address in its slot of a table.
 * Making it here spares users a C compiler, and the jars a binary. The layout is that of the System V ABI's ELF64, with
 * GNU symbol versions.
 */
final class JumpLibrary {
    /** The symbol of the table, which has a pointer for each function, in their order. */
    static final String TABLE = "cruller_jump_table";

    /** Those that it can be written for, with their numbers in ELF. */
    enum Processor {
        X86_64(62),
        AARCH64(183);

        private final short machine;

        Processor(int machine) {
            this.machine = (short) machine;
        }
    }

    private static final int PAGE = 1 << 16;
    private static final int HEADER_BYTES = 64;
    private static final int SEGMENT_BYTES = 56;
    private static final int SEGMENTS = 4;
    private static final int SYMBOL_BYTES = 24;
    private static final int JUMP_BYTES = 8;
    private static final int VERSION_BYTES = 20;
    private static final int VERSION_NAME_BYTES = 8;

    private static final int PT_LOAD = 1;
    private static final int PT_DYNAMIC = 2;
    private static final int PT_GNU_STACK = 0x6474e551;
    private static final int READ_EXECUTE = 5;
    private static final int READ_WRITE = 6;

    private static final int DT_HASH = 4;
    private static final int DT_STRTAB = 5;
    private static final int DT_SYMTAB = 6;
    private static final int DT_STRSZ = 10;
    private static final int DT_SYMENT = 11;
    private static final int DT_SONAME = 14;
    private static final int DT_VERSYM = 0x6ffffff0;
    private static final int DT_VERDEF = 0x6ffffffc;
    private static final int DT_VERDEFNUM = 0x6ffffffd;

    private static final int GLOBAL_OBJECT = 0x11;
    private static final int GLOBAL_FUNCTION = 0x12;

    /** The first page is the code with all that describes it. The second is the table and the dynamic section. */
    private final ByteBuffer file = ByteBuffer.allocate(2 * PAGE).order(ByteOrder.LITTLE_ENDIAN);

    private final ByteArrayOutputStream strings = new ByteArrayOutputStream();
    private final Processor processor;
    private final SequencedMap<String, String> functions;

    /** The library's own name counts as the first. */
    private final List<String> versions;

    private JumpLibrary(Processor processor, String name, SequencedMap<String, String> functions) {
        this.processor = processor;
        this.functions = functions;
        this.versions = Stream.concat(Stream.of(name), functions.values().stream())
                .distinct()
                .toList();
    }

    /** @param functions the symbol version of each, by its name */
    static byte[] bytes(Processor processor, String name, SequencedMap<String, String> functions) {
        return new JumpLibrary(processor, name, functions).write();
    }

    private byte[] write() {
        string("");
        int name = string(versions.getFirst());
        file.position(HEADER_BYTES + SEGMENTS * SEGMENT_BYTES);
        int symbols = writeSymbols(writeJumps());
        int hash = writeHashTable();
        int symbolVersions = writeSymbolVersions();
        int definitions = writeVersionDefinitions();
        int stringTable = align();
        file.put(strings.toByteArray());

        int dynamic = PAGE + Long.BYTES * functions.size();
        file.position(dynamic);
        writeDynamic(DT_SONAME, name);
        writeDynamic(DT_HASH, hash);
        writeDynamic(DT_SYMTAB, symbols);
        writeDynamic(DT_SYMENT, SYMBOL_BYTES);
        writeDynamic(DT_STRTAB, stringTable);
        writeDynamic(DT_STRSZ, strings.size());
        writeDynamic(DT_VERSYM, symbolVersions);
        writeDynamic(DT_VERDEF, definitions);
        writeDynamic(DT_VERDEFNUM, versions.size());
        writeDynamic(0, 0);
        int dynamicBytes = file.position() - dynamic;

        writeHeader();
        writeSegment(PT_LOAD, READ_EXECUTE, 0, PAGE);
        writeSegment(PT_LOAD, READ_WRITE, PAGE, PAGE);
        writeSegment(PT_DYNAMIC, READ_WRITE, dynamic, dynamicBytes);
        writeSegment(PT_GNU_STACK, READ_WRITE, 0, 0);
        return file.array();
    }

    private int writeJumps() {
        int start = align();
        for (int i = 0; i < functions.size(); i++) {
            int distance = PAGE + Long.BYTES * i - file.position();
            switch (processor) {
                // jmp *slot(%rip), which counts from its own end, and two traps as padding
                case X86_64 ->
                    file.putShort((short) 0x25ff).putInt(distance - 6).putShort((short) 0xcccc);
                // ldr x16, slot; br x16
                case AARCH64 -> file.putInt(0x58000010 | ((distance / 4) << 5)).putInt(0xd61f0200);
            }
        }
        return start;
    }

    /** The null symbol, the table, and the functions. */
    private int writeSymbols(int jumps) {
        int start = align();
        file.put(new byte[SYMBOL_BYTES]);
        writeSymbol(TABLE, GLOBAL_OBJECT, PAGE, Long.BYTES * functions.size());
        int address = jumps;
        for (String function : functions.keySet()) {
            writeSymbol(function, GLOBAL_FUNCTION, address, JUMP_BYTES);
            address += JUMP_BYTES;
        }
        return start;
    }

    /** There are no sections, but only section 0 means that a symbol is undefined. */
    private void writeSymbol(String name, int kind, int address, int size) {
        short section = 1;
        file.putInt(string(name)).put((byte) kind).put((byte) 0).putShort(section);
        file.putLong(address).putLong(size);
    }

    /** One bucket, which starts at the last symbol, and in which each symbol leads to the one before it. */
    private int writeHashTable() {
        int start = align();
        int symbols = functions.size() + 2;
        file.putInt(1).putInt(symbols).putInt(symbols - 1);
        for (int i = 0; i < symbols; i++) {
            file.putInt(Math.max(i - 1, 0));
        }
        return start;
    }

    /** Versions count from 1. */
    private int writeSymbolVersions() {
        int start = align();
        file.putShort((short) 0).putShort((short) 1);
        functions.values().forEach(version -> file.putShort((short) (versions.indexOf(version) + 1)));
        return start;
    }

    private int writeVersionDefinitions() {
        int start = align();
        for (int i = 0; i < versions.size(); i++) {
            short revision = 1;
            short isTheLibrarys = (short) (i == 0 ? 1 : 0);
            short names = 1;
            int toNext = i + 1 < versions.size() ? VERSION_BYTES + VERSION_NAME_BYTES : 0;
            file.putShort(revision)
                    .putShort(isTheLibrarys)
                    .putShort((short) (i + 1))
                    .putShort(names);
            file.putInt(elfHash(versions.get(i))).putInt(VERSION_BYTES).putInt(toNext);
            file.putInt(string(versions.get(i))).putInt(0);
        }
        return start;
    }

    private static int elfHash(String name) {
        int hash = 0;
        for (byte character : name.getBytes(US_ASCII)) {
            hash = (hash << 4) + character;
            hash = (hash ^ (hash >>> 24 & 0xf0)) & 0x0fffffff;
        }
        return hash;
    }

    private void writeDynamic(int tag, int value) {
        file.putLong(tag).putLong(value);
    }

    /** 64 bits, little-endian, version 1; a shared object with no entry, sections or flags. */
    private void writeHeader() {
        short sharedObject = 3;
        file.position(0).put(new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 1, 0}).putLong(0);
        file.putShort(sharedObject).putShort(processor.machine).putInt(1);
        file.putLong(0).putLong(HEADER_BYTES).putLong(0).putInt(0);
        file.putShort((short) HEADER_BYTES).putShort((short) SEGMENT_BYTES).putShort((short) SEGMENTS);
        file.position(HEADER_BYTES);
    }

    /** It lies in memory as it does in the file. */
    private void writeSegment(int type, int permissions, int start, int size) {
        file.putInt(type).putInt(permissions).putLong(start).putLong(start).putLong(start);
        file.putLong(size).putLong(size).putLong(type == PT_LOAD ? PAGE : Long.BYTES);
    }

    private int string(String text) {
        int offset = strings.size();
        strings.writeBytes((text + '\0').getBytes(US_ASCII));
        return offset;
    }

    private int align() {
        return file.position((file.position() + Long.BYTES - 1) & -Long.BYTES).position();
    }
}
