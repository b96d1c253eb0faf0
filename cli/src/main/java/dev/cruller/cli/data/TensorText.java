package dev.cruller.cli.data;

import java.io.PrintWriter;
import java.util.StringJoiner;

/** Prints tensors. */
public final class TensorText {
    /** The most elements that are printed without being asked for. */
    private static final int SHORT = 64;

    private static final int AT_EACH_END = 8;

    private TensorText() {}

    /** Prints one line: {@code name = [1, 2, 3]}. */
    public static void print(PrintWriter out, String name, Tensor tensor, boolean whole) {
        long length = tensor.length();
        boolean shortened = !whole && length > SHORT;
        out.print(name + " = [");
        for (long i = 0; i < length; i++) {
            out.print(i == 0 ? "" : ", ");
            if (shortened && i == AT_EACH_END) {
                out.print("..., ");
                i = length - AT_EACH_END;
            }
            out.print(element(tensor, i));
        }
        out.println(shortened ? "] (" + length + " elements; --print " + name + " shows all)" : "]");
    }

    private static String element(Tensor tensor, long index) {
        int width = tensor.layout().width();
        StringJoiner numbers = width == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
        for (long i = index * width; i < (index + 1) * width; i++) {
            numbers.add(tensor.type(i).format(tensor.get(i)));
        }
        return numbers.toString();
    }
}
