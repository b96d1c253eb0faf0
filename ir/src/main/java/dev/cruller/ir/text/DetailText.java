package dev.cruller.ir.text;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.util.List;
import java.util.Map;

/** Prints and reads what stands in square brackets after an operation. */
final class DetailText {
    /** Stands for a back end's hook, of which the text has only the name. */
    private record UnknownHook(String label, boolean perItem) implements Detail.Hook {
        @Override
        public boolean fits(Type result, List<Type> operands) {
            return true;
        }
    }

    private DetailText() {}

    static String print(Detail detail, Symbols symbols) {
        return switch (detail) {
            case Detail.None _ -> "";
            case Detail.Index index -> Integer.toString(index.value());
            case Detail.Slot slot -> slot.index() + (slot.perItem() ? " per_item" : "");
            case Detail.Hook hook -> Spelling.quote(hook.label()) + (hook.perItem() ? " per_item" : "");
            case Detail.Callee callee -> symbols.name(callee.function());
            case Detail.Access access ->
                Spelling.of(access.element()) + " " + access.count() + " " + Spelling.of(access.space()) + " "
                        + access.alignment() + (access.isVolatile() ? " volatile" : "");
            case Detail.Atomic atomic ->
                Spelling.of(atomic.kind()) + " " + Spelling.of(atomic.element()) + " " + Spelling.of(atomic.space());
            case Detail.InWord each -> Spelling.of(each.kind()) + " " + Spelling.of(each.element());
            case Detail.Barrier barrier -> Spelling.of(barrier);
            case Detail.Range range -> Spelling.of(range.property()) + " " + range.dimension();
            case Detail.Image image -> Spelling.of(image);
            case Detail.Hazard hazard -> Spelling.of(hazard.kind()) + " " + Spelling.of(hazard.type());
            case Detail.InSight inSight -> symbols.name(inSight.variable());
            case Detail.Bounds bounds ->
                Spelling.quote(bounds.name()) + " " + bounds.length() + " " + bounds.stride()
                        + (bounds.mayBeHeader() ? " header" : "");
            case Detail.Uniform uniform -> Spelling.of(uniform.among()) + " " + Spelling.quote(uniform.argument());
            case Detail.ImageUse use -> (use.writes() ? "write " : "") + Spelling.of(use.component());
            case Detail.Enqueue step ->
                Spelling.of(step.kind()) + (step.block() instanceof Function block ? " " + symbols.name(block) : "");
            case Detail.Print print ->
                "widths " + print.widths().toString().replace('[', '(').replace(']', ')');
        };
    }

    static Detail read(Op op, IrLine line, Map<String, Function> functions, Map<String, Variable> variables) {
        if (!line.accept("[")) {
            return Detail.NONE;
        }
        Detail detail =
                switch (op) {
                    case PART, ARGUMENT -> new Detail.Index(line.count());
                    case SAVE, RESTORE -> new Detail.Slot(line.count(), line.accept("per_item"));
                    case HOOK -> new UnknownHook(line.string(), line.accept("per_item"));
                    case CALL -> new Detail.Callee(line.lookUp(functions));
                    case LOAD, STORE ->
                        new Detail.Access(
                                line.constant(Element.class),
                                line.count(),
                                line.constant(Space.class),
                                line.count(),
                                line.accept("volatile"));
                    case ATOMIC ->
                        new Detail.Atomic(
                                line.constant(Detail.Atomic.Kind.class),
                                line.constant(Element.class),
                                line.constant(Space.class));
                    case IN_WORD ->
                        new Detail.InWord(line.constant(Detail.InWord.Kind.class), line.constant(Element.class));
                    case BARRIER -> line.constant(Detail.Barrier.class);
                    case RANGE_INFO -> new Detail.Range(line.constant(Detail.Range.Property.class), line.count());
                    case IMAGE_INFO -> line.constant(Detail.Image.class);
                    case ENQUEUE -> {
                        Detail.Enqueue.Kind kind = line.constant(Detail.Enqueue.Kind.class);
                        yield new Detail.Enqueue(
                                kind, kind == Detail.Enqueue.Kind.KERNEL ? line.lookUp(functions) : null);
                    }
                    case PRINT -> new Detail.Print(line.expect("widths").list(line::count));
                    case ADD, SUB, MUL, DIV_S, DIV_U, REM_S, REM_U, FLOAT_TO_INT_S, FLOAT_TO_INT_U, UNDEFINED_IF ->
                        new Detail.Hazard(
                                line.constant(Detail.Hazard.Kind.class), line.constant(DataLayout.Scalar.class));
                    case STATEMENT -> new Detail.InSight(line.lookUp(variables));
                    case BOUND -> new Detail.Bounds(line.string(), line.number(), line.number(), line.accept("header"));
                    case UNIFORM -> new Detail.Uniform(line.constant(Detail.Barrier.class), line.string());
                    case IMAGE_ACCESS ->
                        new Detail.ImageUse(line.accept("write"), line.constant(DataLayout.Scalar.class));
                    default -> throw line.error("'" + Spelling.of(op) + "' takes no detail");
                };
        line.expect("]");
        return detail;
    }
}
