package dev.cruller.frontend.irtext;

import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import java.util.Map;

/** Prints and reads what stands in square brackets after an operation. */
final class DetailText {
    private DetailText() {}

    static String print(Detail detail, Symbols symbols) {
        return switch (detail) {
            case Detail.None _ -> "";
            case Detail.Index index -> Integer.toString(index.value());
            case Detail.Slot slot -> slot.index() + (slot.perItem() ? " per_item" : "");
            case Detail.Hook hook -> '"' + hook.name() + '"' + (hook.perItem() ? " per_item" : "");
            case Detail.Callee callee -> symbols.name(callee.function());
            case Detail.Access access ->
                Spelling.of(access.element()) + " " + access.count() + " " + Spelling.of(access.space()) + " "
                        + access.alignment() + (access.isVolatile() ? " volatile" : "");
            case Detail.Atomic atomic ->
                Spelling.of(atomic.kind()) + " " + Spelling.of(atomic.element()) + " " + Spelling.of(atomic.space());
            case Detail.Barrier barrier -> Spelling.of(barrier);
            case Detail.Range range -> Spelling.of(range.property()) + " " + range.dimension();
            case Detail.Image image -> Spelling.of(image);
            case Detail.Print print ->
                "widths " + print.widths().toString().replace('[', '(').replace(']', ')');
        };
    }

    static Detail read(Op op, IrLine line, Map<String, Function> functions) {
        if (!line.accept("[")) {
            return Detail.NONE;
        }
        Detail detail =
                switch (op) {
                    case PART, ARGUMENT -> new Detail.Index(line.count());
                    case SAVE, RESTORE -> new Detail.Slot(line.count(), line.accept("per_item"));
                    case HOOK -> new Detail.Hook(line.string(), line.accept("per_item"));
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
                    case BARRIER -> line.constant(Detail.Barrier.class);
                    case RANGE_INFO -> new Detail.Range(line.constant(Detail.Range.Property.class), line.count());
                    case IMAGE_INFO -> line.constant(Detail.Image.class);
                    case PRINT -> new Detail.Print(line.expect("widths").list(line::count));
                    default -> throw line.error("'" + Spelling.of(op) + "' takes no detail");
                };
        line.expect("]");
        return detail;
    }
}
