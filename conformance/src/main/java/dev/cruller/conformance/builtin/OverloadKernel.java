package dev.cruller.conformance.builtin;

import dev.cruller.conformance.opencl.CallFailure;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes one kernel that evaluates many overloads on their samples, runs it, and compares. */
final class OverloadKernel {
    private final Session session;
    private final StringBuilder body = new StringBuilder();
    private final List<Consumer<MemorySegment>> writers = new ArrayList<>();
    private final List<Consumer<MemorySegment>> verifiers = new ArrayList<>();
    private long size;

    private OverloadKernel(Session session) {
        this.session = session;
    }

    /** Leaves out the overloads on types that the device lacks. */
    static void check(Session s, List<Overload> all) {
        Set<Scalar> present =
                Arrays.stream(Scalar.values()).filter(type -> type.isOn(s)).collect(Collectors.toSet());
        List<Overload> overloads = all.stream()
                .filter(overload -> present.contains(overload.result()) && present.containsAll(overload.parameters()))
                .toList();
        s.needs(!overloads.isEmpty(), "an optional floating type");
        OverloadKernel kernel = new OverloadKernel(s);
        overloads.forEach(kernel::add);
        kernel.run(overloads.stream().mapToInt(Overload::vectors).max().orElseThrow());
    }

    private void add(Overload overload) {
        int width = overload.width();
        int lanes = overload.vectors() * width;
        List<Sample> samples = overload.samples();
        body.append("    if (i < ").append(overload.vectors()).append(") {\n");
        for (int p = 0; p < overload.parameters().size(); p++) {
            int parameter = p;
            Scalar type = overload.parameters().get(p);
            long offset = reserve(type, lanes);
            writers.add(memory -> IntStream.range(0, lanes)
                    .forEach(i -> type.set(
                            memory.asSlice(offset),
                            i,
                            samples.get(i % samples.size()).arguments().get(parameter))));
            String load =
                    width == 1 ? pointer(type, offset) + "[i]" : "vload" + width + "(i, " + pointer(type, offset) + ")";
            line(type.name(width) + " " + (char) ('a' + p) + " = " + load);
        }
        if (overload.expression().contains("&t") || overload.expression().contains("&n")) {
            line(overload.parameters().getFirst().name(width) + " t; " + Scalar.INT.name(width) + " n");
        }
        Scalar result = overload.result();
        long offset = reserve(result, lanes);
        line(result.name(width) + " r = " + overload.expression());
        line(
                width == 1
                        ? pointer(result, offset) + "[i] = r"
                        : "vstore" + width + "(r, i, " + pointer(result, offset) + ")");
        body.append("    }\n");
        verifiers.add(memory -> verify(overload, memory.asSlice(offset)));
    }

    private void line(String statement) {
        body.append("        ").append(statement).append(";\n");
    }

    private long reserve(Scalar type, int lanes) {
        long offset = size;
        size += Math.ceilDiv(lanes * type.bytes(), 8) * 8L;
        return offset;
    }

    private static String pointer(Scalar type, long offset) {
        return "((global " + type.name(1) + " *)(memory + " + offset + "))";
    }

    private void run(int items) {
        String source = """
                #ifdef cl_khr_fp16
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                #endif
                #ifdef cl_khr_fp64
                #pragma OPENCL EXTENSION cl_khr_fp64 : enable
                #endif
                kernel void test(global uchar *memory) {
                    size_t i = get_global_id(0);
                """ + body + "}\n";
        MemorySegment memory = session.allocate(size).fill((byte) 0xA5);
        writers.forEach(writer -> writer.accept(memory));
        long buffer = session.buffer(memory);
        long kernel = session.kernel(source, "-w");
        session.bind(kernel, buffer);
        session.launch(kernel, items);
        MemorySegment results = session.read(buffer);
        verifiers.forEach(verifier -> verifier.accept(results));
    }

    private static void verify(Overload overload, MemorySegment results) {
        Scalar type = overload.result();
        for (int i = 0; i < overload.vectors() * overload.width(); i++) {
            Sample sample = overload.samples().get(i % overload.samples().size());
            long result = type.get(results, i);
            if (!sample.expected().allows(type, result)) {
                throw new CallFailure(overload.describe(sample) + " gave " + type.show(result) + ", not "
                        + sample.expected().show(type));
            }
        }
    }
}
