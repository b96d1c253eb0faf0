package dev.cruller.cli;

import dev.cruller.Settings;
import dev.cruller.findings.report.Gathering;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A flag for each setting. Each overrides the variable of the same name. */
final class SettingsOptions {
    private final boolean startsHosts;
    private final Map<Setting<?>, String> given = new LinkedHashMap<>();

    SettingsOptions() {
        this(false);
    }

    /** @param startsHosts whether the command runs programs that use the C API */
    SettingsOptions(boolean startsHosts) {
        this.startsHosts = startsHosts;
    }

    @Spec
    void addFlags(CommandSpec command) {
        for (Setting<?> setting : Setting.all()) {
            if (setting.topic() != Setting.Topic.PROCESS && (startsHosts || setting.topic() != Setting.Topic.HOSTS)) {
                command.addOption(OptionSpec.builder("--" + setting.name())
                        .order(1 + Setting.all().indexOf(setting))
                        .type(String.class)
                        .paramLabel(setting.label())
                        .description(setting.help())
                        .hasInitialValue(false)
                        .setter(new Flag(setting, given))
                        .build());
            }
        }
    }

    private record Flag(Setting<?> setting, Map<Setting<?>, String> given) implements ISetter {
        @Override
        public <T extends @Nullable Object> T set(T value) {
            if (value instanceof String text) {
                given.put(setting, text);
            }
            return value;
        }
    }

    Settings settings() {
        return over(Settings.fromEnvironment());
    }

    Settings over(Settings base) {
        Settings settings = base;
        for (Map.Entry<Setting<?>, String> flag : given.entrySet()) {
            settings = settings.with(flag.getKey().name(), flag.getValue());
        }
        return settings;
    }

    CheckSettings checks() {
        return applyTo(SettingValues.fromEnvironment()).checks();
    }

    /** As {@link #over}, for the runtime's own form. */
    SettingValues applyTo(dev.cruller.runtime.settings.SettingValues base) {
        // The public form gives a bad value its message.
        settings();
        var settings = base;
        for (Map.Entry<Setting<?>, String> flag : given.entrySet()) {
            settings = settings.with(flag.getKey().name(), flag.getValue());
        }
        return settings;
    }

    /** Passes the flags on to a child process, after checking them. It may work in another folder than this one. */
    void export(Map<String, String> environment) {
        settings();
        given.forEach((setting, value) -> environment.put(setting.variable(), value));
        for (Setting<?> setting : Setting.all()) {
            environment.computeIfPresent(
                    setting.variable(), (_, value) -> value.isBlank() ? value : setting.anchored(value.strip()));
        }
    }

    /** Makes the processes that get an {@linkplain #export exported} environment report to this one. */
    Gathering gather(Map<String, String> environment, Consumer<String> printer) throws IOException {
        CheckSettings checks = checks();
        for (Setting<?> setting : Setting.all()) {
            if (setting.topic() == Setting.Topic.REPORTS) {
                environment.remove(setting.variable());
            }
        }
        // A report has turned the checks on, and the processes no longer hear of it.
        if (environment.getOrDefault(Setting.CHECK.variable(), "").isBlank() && checks.isOnForReports()) {
            environment.put(Setting.CHECK.variable(), "all");
        }
        environment.put(Setting.ROOT.variable(), checks.repository().root().toString());
        return new Gathering(checks.outputs(), checks.on(), environment, printer);
    }
}
