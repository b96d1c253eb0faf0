package dev.cruller.frontend.builtin;

import dev.cruller.ir.Function;

/** An overload whose body is OpenCL C. */
final class CompiledFunction extends BuiltIn {
    private final Pattern pattern;
    private final Bindings bindings;

    CompiledFunction(OverloadSignature signature, Gate gate, Pattern pattern, Bindings bindings) {
        super(signature, gate);
        this.pattern = pattern;
        this.bindings = bindings;
    }

    @Override
    Function create(LibraryCompiler compiler) {
        // Under its own name, the function would hide the other overloads from its body.
        String source = pattern.source(signature().symbol(), bindings);
        return compiler.compile(pattern.file().name(), source, new BuiltIns(pattern.file()));
    }
}
