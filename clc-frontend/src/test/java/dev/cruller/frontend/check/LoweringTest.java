package dev.cruller.frontend.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.frontend.options.Target;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the IR must look like, where running a kernel would not tell. */
class LoweringTest {
    private static List<Instruction> find(Unit unit, Op op) {
        return unit.functions().stream()
                .flatMap(function -> function.blocks().stream())
                .flatMap(block -> block.instructions().stream())
                .filter(instruction -> instruction.op() == op)
                .toList();
    }

    private static List<Instruction> globalAccesses(Unit unit, Op op) {
        return find(unit, op).stream()
                .filter(access -> detail(access).space() == Space.GLOBAL)
                .toList();
    }

    private static Detail.Access detail(Instruction access) {
        return (Detail.Access) access.detail();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v[0] = 1           | [8]
            v[0].hi = 1        | [4]
            v[0].s321 = 1      | [3]
            v[0].s0145 = 1     | [2, 2]
            v[0].lo.odd = 1    | [1, 1]
            """)
    void writesOnlyTheAssignedComponents(String statement, String counts) {
        Unit unit = Sources.unit("kernel void k(global int8 *v) { " + statement + "; }", "");
        assertEquals(List.of(), globalAccesses(unit, Op.LOAD));
        assertEquals(
                counts,
                globalAccesses(unit, Op.STORE).stream()
                        .map(store -> detail(store).count())
                        .toList()
                        .toString());
    }

    @Test
    void locatesAnAccessAtItsOperator() {
        Unit unit = Sources.unit("kernel void k(global int *p) {\n  p[1] =\n    *p;\n}", "");
        assertEquals(
                "test.cl:2:4",
                globalAccesses(unit, Op.STORE).getFirst().location().toString());
        assertEquals(
                "test.cl:3:5",
                globalAccesses(unit, Op.LOAD).getFirst().location().toString());
    }

    @Test
    void promisesOnlyTheAlignmentOfAPackedMember() {
        Unit unit = Sources.unit("""
                struct __attribute__((packed)) s { char c; int a[2]; };
                kernel void k(volatile global struct s *p, int i) { p->a[i] = 1; }
                """, "");
        Detail.Access access = detail(globalAccesses(unit, Op.STORE).getFirst());
        assertEquals(1, access.alignment());
        assertTrue(access.isVolatile());
    }

    @Test
    void copiesAConstTableOnlyIfItsAddressIsUsed() {
        String start = "int f(int i) { const int2 table[2][50] = {1, 2}; ";
        assertEquals(
                0,
                find(Sources.unit(start + "return table[i][i].y; }", ""), Op.COPY)
                        .size());
        assertEquals(
                1,
                find(Sources.unit(start + "const int2 *p = table[i]; return p->y; }", ""), Op.COPY)
                        .size());
    }

    @Test
    void keepsStatementsWithTheVariablesInSight() {
        Unit unit = Sources.unit("""
                struct node { int value; global struct node *next; };
                int f(global struct node *list, int n) {
                    int sum = 0;
                    for (int i = 0; i < n; i++) {
                        int sum = i;
                    }
                    return sum;
                }
                """, "");
        List<String> steps = new ArrayList<>();
        Variable first = null;
        for (Instruction statement : find(unit, Op.STATEMENT)) {
            StringBuilder step = new StringBuilder().append(statement.location().line());
            for (Variable next = ((Detail.InSight) statement.detail()).variable(); next != null; next = next.outer()) {
                step.append(' ').append(next.name());
                first = next;
            }
            steps.add(step.toString());
        }
        assertEquals(
                List.of(
                        "3 n list",
                        "4 i sum n list",
                        "4 i sum n list",
                        "4 sum n list",
                        "5 i sum n list",
                        "7 sum n list"),
                steps.stream().sorted().toList());
        DataLayout.Struct node = (DataLayout.Struct) ((DataLayout.Pointer) first.layout()).target();
        assertEquals(node, ((DataLayout.Pointer) node.fields().getLast().layout()).target());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int f(int a) { return a * a; }        | MUL            | OVERFLOW INT
            uint f(uint a) { return a * a; }      | MUL            |
            long f(long a) { return -a; }         | SUB            | OVERFLOW LONG
            uint f(uint a) { return 1 % a; }      | REM_U          | DIVISION UINT
            uchar f(float x) { return x; }        | FLOAT_TO_INT_S | CONVERSION UCHAR
            """)
    void keepsWhatIsUndefined(String source, Op op, String expected) {
        Detail detail = find(Sources.unit(source, ""), op).getFirst().detail();
        assertEquals(expected, detail instanceof Detail.Hazard hazard ? hazard.kind() + " " + hazard.type() : null);
    }

    @Test
    void lowersASumOfManyTerms() {
        Unit unit = Sources.unit("int f(int x) { return x" + " + x".repeat(20_000) + "; }", "");
        assertEquals(20_000, find(unit, Op.ADD).size());
    }

    @Test
    void makesALargeTableData() {
        int length = 200_000;
        String entries = IntStream.range(0, length).mapToObj(i -> "-" + i).collect(Collectors.joining(","));
        Unit unit = Sources.unit("int f(int i) { int table[] = {" + entries + "}; return table[i]; }", "");
        assertEquals(1, find(unit, Op.COPY).size());
        ByteBuffer data =
                ByteBuffer.wrap(unit.variables().getFirst().contents()).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < length; i++) {
            assertEquals(-i, data.getInt());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            constant int t[] = {[0 ... 1 << 30] = 1};   | elements at most
            constant int t[] = {[1 << 30] = 1};         | bytes at most
            """)
    void refusesAHugeInitializer(String source, String message) {
        String log = Sources.compile(source, "", Target.FULL).log();
        assertTrue(log.startsWith("test.cl:1:") && log.contains(message), log);
    }
}
