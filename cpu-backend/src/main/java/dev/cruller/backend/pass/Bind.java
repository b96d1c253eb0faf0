package dev.cruller.backend.pass;

import dev.cruller.backend.launch.Argument;
import dev.cruller.frontend.ir.Address;
import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Wraps a kernel in a function without parameters, with what is {@link Fixed} as constants. */
final class Bind {
    private Bind() {}

    /** Adds the objects of the arguments to the table. */
    static Function run(KernelSignature kernel, Fixed fixed) {
        Function body = kernel.function();
        Function entry = new Function(kernel.name(), List.of(), List.of(), Linkage.INTERNAL, body.location());
        Builder out = new Builder(entry.addBlock());
        out.at(body.location());
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < kernel.parameters().size(); i++) {
            KernelParameter parameter = kernel.parameters().get(i);
            Argument argument = fixed.variant.example(i);
            if (argument instanceof Argument.Sampler sampler) {
                values.add(Constant.i32(sampler.bits()));
            } else if (body.parameters().get(values.size()) != Type.POINTER) {
                for (int c = 0; c < Variant.components(parameter); c++) {
                    values.add(word(out, fixed, body.parameters().get(values.size()), values.size()));
                }
            } else {
                Space space = argument instanceof Argument.Bytes ? Space.CONSTANT : parameter.space();
                Address start = new Address(fixed.objects.addArgument(i, parameter.name(), space, fixed.facts.size(i)));
                boolean inside = argument instanceof Argument.Memory memory && memory.offset() != 0;
                values.add(inside ? out.apply(Op.OFFSET, start, word(out, fixed, Type.I64, values.size())) : start);
            }
        }
        out.call(body, values);
        out.leave(List.of());
        return entry;
    }

    private static Value word(Builder out, Fixed fixed, Type type, int index) {
        return fixed.argument(index, type) instanceof Constant known
                ? known
                : out.emit(Op.ARGUMENT, type, new Detail.Index(index));
    }
}
