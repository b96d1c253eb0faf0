package dev.cruller.hosts;

import dev.cruller.runtime.objects.ClPlatform;

/** Has Cruller on its class path, as a test has, and reaches it through LWJGL and then through the loader. */
public final class MixedHost {
    private MixedHost() {}

    /** Prints, after each program's output, how many objects that program has left on this JVM's platform. */
    public static void main(String[] arguments) {
        LwjglHost.main(new String[] {"install"});
        int afterLwjgl = ClPlatform.shared().liveObjects();
        System.out.println(afterLwjgl);
        JoclHost.main(arguments);
        System.out.println(ClPlatform.shared().liveObjects() - afterLwjgl);
    }
}
