package dev.cruller.spirv.read;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** One instruction of a module. Its operands are counted in words, from the one after the result. */
public final class SpirvInstruction {
    private final int[] words;
    private final int start;
    private final int first;
    private final int number;
    private final Opcode opcode;

    private SpirvInstruction(int[] words, int start, int first, int number, Opcode opcode) {
        this.words = words;
        this.start = start;
        this.first = first;
        this.number = number;
        this.opcode = opcode;
    }

    static SpirvInstruction at(int[] words, int start, int number) {
        Opcode opcode = Opcode.numbered(words[start] & 0xffff);
        int leading =
                switch (opcode.result()) {
                    case NONE -> 1;
                    case UNTYPED -> 2;
                    case TYPED -> 3;
                };
        SpirvInstruction instruction = new SpirvInstruction(words, start, start + leading, number, opcode);
        if (instruction.length() > words.length - start) {
            throw instruction.error("the module ends inside it");
        }
        if (instruction.count() < 0) {
            throw instruction.error("its length of " + instruction.length() + " words is too short");
        }
        return instruction;
    }

    public Opcode opcode() {
        return opcode;
    }

    /** Its place in the module, from 1: its line in what {@code spirv-dis --no-header} prints. */
    public int number() {
        return number;
    }

    int length() {
        return words[start] >>> 16;
    }

    public boolean hasResult() {
        return opcode.result() != Opcode.Yield.NONE;
    }

    public boolean hasType() {
        return opcode.result() == Opcode.Yield.TYPED;
    }

    /** Only if it has a result. */
    public int id() {
        return words[start + (hasType() ? 2 : 1)];
    }

    /** Only if it has a type. */
    public int typeId() {
        return words[start + 1];
    }

    public int count() {
        return start + length() - first;
    }

    public int word(int index) {
        if (index >= count()) {
            throw error("it has too few operands");
        }
        return words[first + index];
    }

    /** A literal number of one word, or of two with the low one first. */
    public long literal(int index, boolean isWide) {
        long low = Integer.toUnsignedLong(word(index));
        return isWide ? (long) word(index + 1) << Integer.SIZE | low : low;
    }

    public String string(int index) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; ; i++) {
            byte next = (byte) (word(index + i / Integer.BYTES) >> (i % Integer.BYTES * Byte.SIZE));
            if (next == 0) {
                return bytes.toString(StandardCharsets.UTF_8);
            }
            bytes.write(next);
        }
    }

    /** The same instruction without its first operands. */
    public SpirvInstruction after(int operands) {
        word(operands - 1);
        return new SpirvInstruction(words, start, first + operands, number, opcode);
    }

    /** The operation inside an {@code OpSpecConstantOp}. */
    public SpirvInstruction operation() {
        Opcode inner = Opcode.numbered(word(0));
        if (inner.result() != Opcode.Yield.TYPED) {
            throw error("operation " + Integer.toUnsignedString(word(0)) + " makes no constant");
        }
        return new SpirvInstruction(words, start, first + 1, number, inner);
    }

    public InvalidModuleException error(String problem) {
        String name = opcode == Opcode.UNSUPPORTED ? "opcode " + (words[start] & 0xffff) : opcode.spelling();
        return new InvalidModuleException("SPIR-V instruction " + number + " (" + name + "): " + problem);
    }

    /** An id as disassemblers write it. */
    public static String spell(int id) {
        return "%" + Integer.toUnsignedString(id);
    }
}
