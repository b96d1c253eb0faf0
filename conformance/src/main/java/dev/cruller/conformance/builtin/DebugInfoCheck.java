package dev.cruller.conformance.builtin;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code cl_khr_spirv_extended_debug_info}: a module that describes its source still builds and runs. */
final class DebugInfoCheck {
    /** Each line is an opcode and its operands, as numbers or as text in quotes. */
    private static final String MODULE = """
            17 4                                  ; Capability Addresses
            17 6                                  ; Capability Kernel
            11 1 'OpenCL.DebugInfo.100'           ; ExtInstImport
            14 2 2                                ; MemoryModel Physical64 OpenCL
            15 6 20 'test'                        ; EntryPoint Kernel
            7 2 'test.cl'                         ; String
            7 3 'test'
            7 4 'int'
            7 5 'answer'
            19 6                                  ; TypeVoid
            21 7 32 0                             ; TypeInt
            32 8 5 7                              ; TypePointer CrossWorkgroup
            33 9 6 8                              ; TypeFunction
            43 7 10 32                            ; Constant
            43 7 11 42
            12 6 12 1 35 2                        ; DebugSource
            12 6 13 1 1 65536 4 12 3              ; DebugCompilationUnit
            12 6 14 1 2 4 10 4                    ; DebugTypeBasic
            12 6 15 1 8 0 6                       ; DebugTypeFunction
            12 6 16 1 20 3 15 12 1 1 13 3 8 1 20  ; DebugFunction
            12 6 17 1 26 5 14 12 2 9 16 0         ; DebugLocalVariable
            12 6 18 1 31                          ; DebugExpression
            54 6 20 0 9                           ; Function
            55 8 21                               ; FunctionParameter
            248 22                                ; Label
            12 6 23 1 23 16                       ; DebugScope
            8 2 2 5                               ; Line
            12 6 24 1 29 17 11 18                 ; DebugValue
            62 21 11                              ; Store
            253                                   ; Return
            56                                    ; FunctionEnd
            """;

    /** The magic number, version 1.0, no generator, the bound of the ids, and a reserved word. */
    private static final List<Integer> HEADER = List.of(0x07230203, 0x10000, 0, 25, 0);

    private DebugInfoCheck() {}

    static void run(Session s) {
        s.needs("cl_khr_spirv_extended_debug_info");
        int[] words = words();
        long program = s.own("clReleaseProgram", s.call("clCreateProgramWithIL", s.context(), words, 4 * words.length));
        long kernel = s.kernel(s.build(program, ""));
        long out = s.buffer(0);
        s.bind(kernel, out);
        s.launch(kernel, 1);
        Expect.ints("the result", s.read(out), 42);
    }

    private static int[] words() {
        List<Integer> words = new ArrayList<>(HEADER);
        for (String line : MODULE.lines().toList()) {
            int first = words.size();
            for (String operand : line.replaceFirst(" *;.*", "").split(" ", -1)) {
                if (operand.startsWith("'")) {
                    byte[] text = operand.replace("'", "").getBytes(StandardCharsets.UTF_8);
                    ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(text, text.length / 4 * 4 + 4))
                            .order(ByteOrder.LITTLE_ENDIAN);
                    while (padded.hasRemaining()) {
                        words.add(padded.getInt());
                    }
                } else {
                    words.add(Integer.parseInt(operand));
                }
            }
            words.set(first, (words.size() - first) << 16 | words.get(first));
        }
        return words.stream().mapToInt(Integer::intValue).toArray();
    }
}
