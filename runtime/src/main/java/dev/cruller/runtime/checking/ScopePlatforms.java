package dev.cruller.runtime.checking;

import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The platforms of scopes. Those with equal devices share one, since code under test may keep it from test to test. */
final class ScopePlatforms {
    private static final Map<Object, ClPlatform> KNOWN = new ConcurrentHashMap<>();

    private ScopePlatforms() {}

    static ClPlatform of(SettingValues scope) {
        SettingValues environment = SettingValues.fromEnvironment();
        // The checks come from the scope that is open when a context is made, and must not outlast it in a platform.
        SettingValues settings = environment.taking(scope, Setting::shapesTheDevice);
        if (keyOf(settings).equals(keyOf(environment))) {
            return ClPlatform.shared();
        }
        // Injected failures are counted from the start of each test.
        return settings.injections().isEmpty()
                ? KNOWN.computeIfAbsent(keyOf(settings), _ -> new ClPlatform(settings))
                : new ClPlatform(settings);
    }

    private static Object keyOf(SettingValues settings) {
        return List.of(
                SettingValues.defaults()
                        .taking(settings, Setting::shapesTheDevice)
                        .given(),
                settings.profile().text());
    }
}
