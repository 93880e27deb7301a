package tidemark;

import java.io.IOException;
import java.util.List;
import tidemark.cli.options.SidesHost;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.sides.Engines;
import tidemark.sides.Sides;

/** Real sides that stay up from one test to the next, since starting the engines is most of a test's time. */
public final class SharedSides {
    /** Each side of each name has a JVM of its own. */
    private static final int MOST_JVMS = 14;

    private static final Engines ENGINES = Engines.LOCAL;
    private static final Sides SIDES = new Sides(new Installation(Fixtures.HOME), ENGINES, Preparation.SILENT);

    /** A command that asks for anything but the usual engines gets its own. */
    static final SidesHost HOST = (engines, preparation, work) -> {
        if (!engines.naming(List.of()).equals(ENGINES)) {
            return SidesHost.FRESH.run(engines, preparation, work);
        }
        Sides sides = get();
        sides.choose(engines.names());
        return work.with(sides);
    };

    private SharedSides() {}

    static Sides get() throws IOException {
        if (ProcessHandle.current().children().count() > MOST_JVMS) {
            stop();
        }
        SIDES.stayWarm();
        SIDES.choose(List.of());
        return SIDES;
    }

    public static void stop() throws IOException {
        SIDES.stop();
    }
}
