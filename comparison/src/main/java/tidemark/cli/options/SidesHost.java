package tidemark.cli.options;

import java.io.IOException;
import tidemark.sides.Engines;
import tidemark.sides.Installation;
import tidemark.sides.Sides;
import tidemark.verdict.Status;

/** Gives a command its sides. A process that runs many commands can keep them warm from one to the next. */
public interface SidesHost {
    /** Starts them for one command, and ends them whatever happens. */
    SidesHost FRESH = (engines, beforeSaving, work) -> {
        try (Sides sides = new Sides(Installation.current(), engines, beforeSaving)) {
            return work.with(sides);
        }
    };

    interface Work {
        Status with(Sides sides) throws IOException;
    }

    /** The runnable hears that the engines' classes are about to be saved. */
    Status run(Engines engines, Runnable beforeSaving, Work work) throws IOException;
}
