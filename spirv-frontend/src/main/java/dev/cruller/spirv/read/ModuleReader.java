package dev.cruller.spirv.read;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Cuts the bytes of a module, in either byte order, into instructions. */
public final class ModuleReader {
    /** The newest version is 1.6. */
    public static final int NEWEST_MINOR = 6;

    private static final int MAGIC = 0x07230203;
    private static final int HEADER_WORDS = 5;

    private ModuleReader() {}

    public static boolean hasMagic(byte[] bytes) {
        int first = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
        return first == MAGIC || first == Integer.reverseBytes(MAGIC);
    }

    public static SpirvModule read(byte[] bytes) {
        int[] words = words(bytes);
        int major = words[1] >>> 16;
        int minor = words[1] >>> 8 & 0xff;
        if (major != 1 || minor > NEWEST_MINOR) {
            throw new InvalidModuleException(
                    "the module is SPIR-V " + major + "." + minor + ", and Cruller reads 1.0 to 1." + NEWEST_MINOR);
        }
        List<SpirvInstruction> instructions = new ArrayList<>();
        for (int at = HEADER_WORDS; at < words.length; ) {
            SpirvInstruction next = SpirvInstruction.at(words, at, instructions.size() + 1);
            if (next.number() > ModuleLimits.INSTRUCTIONS) {
                throw next.error("the module passes the limit of " + ModuleLimits.INSTRUCTIONS + " instructions");
            }
            if (next.hasResult() && (next.id() == 0 || Integer.compareUnsigned(next.id(), words[3]) >= 0)) {
                throw next.error("its result " + SpirvInstruction.spell(next.id()) + " is outside the module's bound");
            }
            instructions.add(next);
            at += next.length();
        }
        return new SpirvModule(words[2] >>> 16, instructions);
    }

    private static int[] words(byte[] bytes) {
        if (!hasMagic(bytes)) {
            throw new InvalidModuleException("the module does not start with SPIR-V's magic number");
        }
        if (bytes.length > ModuleLimits.BYTES) {
            throw new InvalidModuleException("the SPIR-V module passes the limit of " + ModuleLimits.BYTES + " bytes");
        }
        if (bytes.length % Integer.BYTES != 0 || bytes.length < HEADER_WORDS * Integer.BYTES) {
            throw new InvalidModuleException(
                    "the SPIR-V module is cut short: " + bytes.length + " bytes are not a header and whole words");
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        buffer.order(buffer.getInt(0) == MAGIC ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int[] words = new int[bytes.length / Integer.BYTES];
        buffer.asIntBuffer().get(words);
        return words;
    }
}
