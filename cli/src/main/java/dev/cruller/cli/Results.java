package dev.cruller.cli;

import dev.cruller.Kernel;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Layout;
import dev.cruller.cli.data.Tensor;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The buffers and images of a launch, by their parameters' names. */
record Results(Kernel kernel, Map<String, Tensor> tensors) {
    /** Takes memory as flat arrays of what each parameter points to. */
    static Results of(Kernel kernel, Map<String, MemorySegment> memory) {
        Map<String, Tensor> tensors = new LinkedHashMap<>();
        memory.forEach((name, bytes) -> {
            Layout layout = Layout.of(kernel.parameter(name));
            long length = bytes.byteSize() / layout.size();
            tensors.put(name, new Tensor(layout, List.of(length), bytes.asSlice(0, length * layout.size())));
        });
        return new Results(kernel, tensors);
    }

    Tensor get(String name) {
        Tensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new InputException("'" + name + "' is not a buffer or an image of kernel " + kernel);
        }
        return tensor;
    }

    /** The names of those that the kernel may write to. */
    List<String> writable() {
        return tensors.keySet().stream()
                .filter(name -> kernel.parameter(name).isWritable())
                .toList();
    }
}
