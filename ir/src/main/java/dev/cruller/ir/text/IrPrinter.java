package dev.cruller.ir.text;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import java.util.HexFormat;
import java.util.List;

/** Prints IR, with every variable and function that it refers to. It also prints IR that is not well formed. */
public final class IrPrinter {
    private IrPrinter() {}

    public static String print(Function function) {
        return print(new Unit(List.of(function), List.of(), List.of()));
    }

    public static String print(Unit unit) {
        Symbols symbols = new Symbols();
        unit.variables().forEach(symbols::name);
        unit.functions().forEach(symbols::name);
        StringBuilder kernels = new StringBuilder();
        for (KernelSignature kernel : unit.kernels()) {
            kernels.append('\n').append(KernelText.print(kernel, symbols));
        }
        StringBuilder functions = new StringBuilder();
        for (int i = 0; i < symbols.functions().size(); i++) {
            functions
                    .append('\n')
                    .append(new FunctionPrinter(symbols.functions().get(i), symbols).print());
        }
        StringBuilder text = new StringBuilder("ir " + Spelling.VERSION + "\n");
        for (int i = 0; i < symbols.variables().size(); i++) {
            text.append(print(symbols.variables().get(i), symbols));
        }
        return text.append(functions).append(kernels).toString();
    }

    private static String print(Variable variable, Symbols symbols) {
        String name = symbols.name(variable);
        StringBuilder text = new StringBuilder("variable " + name + " " + Spelling.of(variable.space()) + " "
                + Spelling.of(variable.linkage()) + " size " + variable.size() + " align " + variable.alignment()
                + Spelling.location(variable.location(), "")
                + (variable.layout() instanceof DataLayout layout ? " type " + LayoutText.print(layout) : "")
                + (variable.outer() instanceof Variable outer ? " after " + symbols.name(outer) : "") + "\n");
        byte[] contents = variable.contents();
        if (contents != null) {
            text.append("data " + name + " " + Spelling.quote(HexFormat.of().formatHex(contents)));
            for (Variable.Relocation relocation : variable.relocations()) {
                text.append(", " + relocation.offset() + " = " + symbols.name(relocation.target()) + " "
                        + relocation.addend());
            }
            text.append('\n');
        }
        return text.toString();
    }
}
