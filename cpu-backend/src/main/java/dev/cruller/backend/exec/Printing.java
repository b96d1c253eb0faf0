package dev.cruller.backend.exec;

import dev.cruller.backend.printf.Printf;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** Gathers the arguments of a {@code printf} call from a frame. */
final class Printing {
    private Printing() {}

    static int print(Frame frame, int site, int object, long offset, int firstWord, int lane) {
        List<Type> types = frame.site(site).operands();
        List<Printf.Argument> arguments = new ArrayList<>();
        IntList starts = new IntArrayList();
        int operand = 1;
        int word = firstWord;
        for (int width : ((Detail.Print) frame.site(site).detail()).widths()) {
            Type type = types.get(operand);
            List<Long> components = new ArrayList<>();
            starts.add(word);
            for (int i = 0; i < width; i++, operand++) {
                long bits = frame.longs[word++];
                components.add(type == Type.POINTER ? frame.memory.base((int) bits, lane) + frame.longs[word++] : bits);
            }
            arguments.add(new Printf.Argument(type, components));
        }
        Printf.StringReader strings = index -> {
            int start = starts.getInt(index);
            return arguments.get(index).type() == Type.POINTER
                    ? string(frame, site, (int) frame.longs[start], frame.longs[start + 1], lane)
                    : new byte[0];
        };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int result = Printf.format(string(frame, site, object, offset, lane), arguments, strings, out);
        frame.invocation.launch.printed().accept(out.toByteArray());
        return result;
    }

    private static byte[] string(Frame frame, int site, int object, long offset, int lane) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        while (true) {
            MemorySegment segment = frame.memory.reach(site, object, offset + text.size(), 1, false, lane);
            byte next = segment == null ? 0 : segment.get(ValueLayout.JAVA_BYTE, frame.memory.position);
            if (next == 0) {
                return text.toByteArray();
            }
            text.write(next);
        }
    }
}
