package dev.cruller.cli;

import dev.cruller.Device;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "info", description = "Describe the device.", sortOptions = false)
final class InfoCommand extends Subcommand {
    @Option(names = "--all", description = "Print the answer to every OpenCL platform and device query.")
    boolean all;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        Device device = Device.cpu(settings.settings());
        Map<String, Object> facts = all ? device.properties() : summary(device);
        int width = facts.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
        facts.forEach((name, value) -> {
            List<?> values = value instanceof List<?> list ? list : List.of(value);
            String lines = values.stream().map(String::valueOf).collect(Collectors.joining("\n" + " ".repeat(width)));
            out().println((name + " ".repeat(width - name.length()) + lines).stripTrailing());
        });
        return 0;
    }

    private static Map<String, Object> summary(Device device) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("Device", device.name());
        facts.put("Version", device.version());
        facts.put("Java", Runtime.version() + " in " + System.getProperty("java.home"));
        facts.put("Compute units", device.computeUnits());
        facts.put("Largest work-group", device.maxWorkGroupSize());
        facts.put("Global memory", (device.globalMemoryBytes() >> 20) + " MiB");
        facts.put("Largest buffer", (device.maxAllocationBytes() >> 20) + " MiB");
        facts.put("Local memory", (device.localMemoryBytes() >> 10) + " KiB");
        facts.put("Extensions", device.extensions());
        facts.put("OpenCL C features", device.features());
        facts.put("Built-in kernels", device.builtInKernels());
        return facts;
    }
}
