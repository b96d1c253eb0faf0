package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.List;

/** Lowers conversions and casts of bits. */
final class ConversionLowering {
    private static final List<String> ROUNDING_SUFFIXES = List.of("_rte", "_rtz", "_rtp", "_rtn");
    private static final Numeric ADDRESS = new Numeric(ScalarKind.I64, 1);

    private final BodyBuilder out;

    ConversionLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case CONVERT_F_TO_U -> convert(true, false, false, false);
            case CONVERT_F_TO_S -> convert(true, false, false, true);
            case CONVERT_S_TO_F -> convert(false, true, true, false);
            case CONVERT_U_TO_F -> convert(false, false, true, false);
            case F_CONVERT -> convert(true, false, true, false);
            case U_CONVERT -> convert(false, false, false, false);
            case S_CONVERT -> convert(false, true, false, true);
            case SAT_CONVERT_S_TO_U -> convert(false, true, false, false);
            case SAT_CONVERT_U_TO_S -> convert(false, false, false, true);
            // Compilers take a handle for a pointer, and so make CLK_NULL_EVENT from an integer.
            case CONVERT_PTR_TO_U ->
                List.of(out.narrow(
                        out.operand(0).type() instanceof OpaqueHandle
                                ? out.operand(0).only()
                                : address(out.pointer(0).only()),
                        out.resultNumber(ScalarKind::isInteger).kind()));
            case CONVERT_U_TO_PTR -> {
                Value address = out.integer(0, Type.I64, false);
                yield List.of(
                        out.resultType() instanceof OpaqueHandle
                                ? address
                                : out.convert(Op.INT_TO_POINTER, Type.POINTER, address));
            }
            default -> bitcast();
        };
    }

    String roundingSuffix(int mode) {
        out.require(mode >= 0 && mode < ROUNDING_SUFFIXES.size(), "it has an unknown rounding mode");
        return ROUNDING_SUFFIXES.get(mode);
    }

    private List<Value> convert(boolean fromFloat, boolean fromSigned, boolean toFloat, boolean toSigned) {
        TypedValue<Numeric> source = out.number(0, fromFloat ? ScalarKind::isFloat : ScalarKind::isInteger);
        ScalarKind from = source.type().kind();
        ScalarKind to = out.resultNumber(toFloat ? ScalarKind::isFloat : ScalarKind::isInteger)
                .kind();
        boolean saturates = !toFloat
                && (out.isDecorated(Decoration.SATURATED_CONVERSION) || (!fromFloat && fromSigned != toSigned));
        SpirvInstruction rounding =
                out.unit().module().decorations().find(out.current().id(), Decoration.ROUNDING_MODE);
        if (saturates || rounding != null) {
            String suffix = (saturates ? "_sat" : "") + (rounding == null ? "" : roundingSuffix(rounding.word(0)));
            String target = new Numeric(to, source.type().width()).spelling(toSigned);
            return out.library("convert_" + target + suffix)
                    .with(source, fromSigned)
                    .result();
        }
        return out.each(source.type().width(), i -> {
            Value value = source.get(i);
            if (toFloat) {
                return toFloat(
                        fromFloat ? out.widenHalf(value, from) : out.extend(value, from, fromSigned), fromSigned, to);
            }
            if (fromFloat) {
                Op op = toSigned || to.size() < Integer.BYTES ? Op.FLOAT_TO_INT_S : Op.FLOAT_TO_INT_U;
                return out.narrow(
                        out.hazardous(op, Detail.Hazard.Kind.CONVERSION, to, toSigned, out.widenHalf(value, from)), to);
            }
            Value resized = out.resize(value, from, to.type(), fromSigned);
            return !fromSigned && from.size() <= to.size() ? resized : out.narrow(resized, to);
        });
    }

    /** An integer that a float cannot hold exactly overflows a half anyway. */
    private Value toFloat(Value value, boolean isSigned, ScalarKind to) {
        Type computed = to == ScalarKind.F16 ? Type.F32 : to.type();
        Value real = value.type().isFloat()
                ? value
                : out.convert(isSigned ? Op.INT_TO_FLOAT_S : Op.INT_TO_FLOAT_U, computed, value);
        if (to == ScalarKind.F16) {
            return out.convert(Op.FLOAT_TO_HALF, Type.I32, real);
        }
        return real.type() == computed ? real : out.convert(Op.FLOAT_TO_FLOAT, computed, real);
    }

    private Value address(Value pointer) {
        return out.convert(Op.POINTER_TO_INT, Type.I64, pointer);
    }

    private List<Value> bitcast() {
        TypedValue<SpirvType> source = out.operand(0);
        SpirvType target = out.resultType();
        if (source.type() instanceof Numeric && target instanceof PointerTo) {
            Value address = reinterpret(out.number(0, _ -> true), ADDRESS).getFirst();
            return List.of(out.convert(Op.INT_TO_POINTER, Type.POINTER, address));
        }
        if (target instanceof Numeric numeric) {
            return reinterpret(
                    source.type() instanceof PointerTo
                            ? new TypedValue<>(ADDRESS, List.of(address(source.only())))
                            : out.number(0, _ -> true),
                    numeric);
        }
        return out.operand(0, target);
    }

    /** The components that the same little-endian bytes have as another type. */
    List<Value> reinterpret(TypedValue<Numeric> source, Numeric target) {
        ScalarKind from = source.type().kind();
        ScalarKind to = target.kind();
        out.require(
                from != ScalarKind.BOOL
                        && to != ScalarKind.BOOL
                        && from.bits() * source.type().width() == to.bits() * target.width(),
                "the bits of type " + source.type() + " are not those of type " + target);
        List<Value> bits = out.each(source.type().width(), i -> as(from.integer(), source.get(i)));
        return out.each(
                target.width(),
                i -> as(to, from.size() > to.size() ? slice(bits, from, to, i) : join(bits, from, to, i)));
    }

    private Value as(ScalarKind kind, Value value) {
        return value.type() == kind.type() ? value : out.convert(Op.BITCAST, kind.type(), value);
    }

    private Value slice(List<Value> bits, ScalarKind from, ScalarKind to, int index) {
        int pieces = from.size() / to.size();
        Value whole = bits.get(index / pieces);
        Constant shift = new Constant(whole.type(), (long) (index % pieces) * to.bits());
        return out.narrow(out.apply(Op.SHR_U, whole, shift), to.integer());
    }

    private Value join(List<Value> bits, ScalarKind from, ScalarKind to, int index) {
        int pieces = to.size() / from.size();
        Type type = to.integer().type();
        Value joined = out.resize(bits.get(index * pieces), from, type, false);
        for (int i = 1; i < pieces; i++) {
            Value piece = out.resize(bits.get(index * pieces + i), from, type, false);
            joined = out.apply(Op.OR, joined, out.apply(Op.SHL, piece, new Constant(type, (long) i * from.bits())));
        }
        return joined;
    }
}
