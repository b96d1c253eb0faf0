package dev.cruller.backend;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.check.ElementNames;
import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import java.util.List;

/** Names a place in a kernel's argument for findings about the host, in the words that those about kernels use. */
public final class ArgumentElements {
    private ArgumentElements() {}

    /** Such as {@code bodies[3].mass}, for an offset into the argument's memory. */
    public static String nameOf(KernelSignature kernel, List<Argument> arguments, int parameter, long offset) {
        KernelParameter declared = kernel.parameters().get(parameter);
        ObjectTable table = new ObjectTable();
        int number = table.number(table.addArgument(parameter, declared.name(), declared.space(), 0));
        return new ElementNames(table, number, 0, kernel, arguments).at(offset);
    }
}
