package dev.cruller.backend.pass;

import dev.cruller.backend.flow.ObjectTable;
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
import dev.cruller.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Wraps a kernel in a function without parameters, with what a {@link Variant} fixes as constants. */
final class Bind {
    private Bind() {}

    /** Adds the objects of the arguments to the table, and the images among them to the map. */
    static Function run(
            KernelSignature kernel, Variant variant, ObjectTable objects, Map<Variable, Argument.Image> images) {
        Function body = kernel.function();
        Function entry = new Function(kernel.name(), List.of(), List.of(), Linkage.INTERNAL, body.location());
        Builder out = new Builder(entry.addBlock());
        out.at(body.location());
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < kernel.parameters().size(); i++) {
            KernelParameter parameter = kernel.parameters().get(i);
            Argument argument = variant.example(i);
            if (argument instanceof Argument.Sampler sampler) {
                values.add(Constant.i32(sampler.bits()));
            } else if (body.parameters().get(values.size()) != Type.POINTER) {
                for (int c = 0; c < Variant.components(parameter); c++) {
                    values.add(word(out, body.parameters().get(values.size()), values.size()));
                }
            } else {
                Space space = argument instanceof Argument.Bytes ? Space.CONSTANT : parameter.space();
                Address start = new Address(objects.addArgument(i, parameter.name(), space));
                if (argument instanceof Argument.Image image) {
                    images.put(start.variable(), image);
                }
                boolean inside = argument instanceof Argument.Memory memory && memory.offset() != 0;
                values.add(inside ? out.apply(Op.OFFSET, start, word(out, Type.I64, values.size())) : start);
            }
        }
        out.call(body, values);
        out.leave(List.of());
        return entry;
    }

    private static Value word(Builder out, Type type, int index) {
        return out.emit(Op.ARGUMENT, type, new Detail.Index(index));
    }
}
