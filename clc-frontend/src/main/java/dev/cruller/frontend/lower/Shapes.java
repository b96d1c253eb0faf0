package dev.cruller.frontend.lower;

import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Element;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The IR values that stand for a value of a C type. */
final class Shapes {
    private Shapes() {}

    /** How each component of a type that is no aggregate lies in memory. */
    static Element element(CType type) {
        ScalarType scalar = scalar(type);
        return scalar != null ? scalar.element() : Element.POINTER;
    }

    /** The number that holds each component; null for what is a pointer in the IR. */
    static @Nullable ScalarType scalar(CType type) {
        if (type instanceof NumericType numeric) {
            return numeric.component();
        }
        if (type instanceof OpaqueType opaque) {
            return opaque.representation();
        }
        return type instanceof AtomicType atomic ? atomic.value() : null;
    }

    static int width(CType type) {
        return type instanceof VectorType vector ? vector.width() : type == VoidType.VOID ? 0 : 1;
    }

    /** An aggregate is passed as one pointer. */
    static List<Type> of(CType type) {
        return Collections.nCopies(width(type), element(type).type());
    }

    static List<Value> zero(CType type) {
        return Collections.nCopies(width(type), Constant.zero(element(type).type()));
    }

    static List<Type> parameters(FunctionType function) {
        List<Type> types = new ArrayList<>();
        if (function.result().isAggregate()) {
            types.add(Type.POINTER);
        }
        for (CType parameter : function.parameters()) {
            types.addAll(of(parameter));
        }
        return types;
    }

    static List<Type> results(FunctionType function) {
        return function.result().isAggregate() ? List.of() : of(function.result());
    }
}
