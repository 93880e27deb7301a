package tidemark.cli.options;

import java.io.IOException;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.sides.Engines;
import tidemark.sides.Sides;
import tidemark.verdict.Status;

/** Gives a command its sides. A process that runs many commands can keep them warm from one to the next. */
public interface SidesHost {
    /** Starts them for one command, and ends them whatever happens. */
    SidesHost FRESH = (engines, preparation, work) -> {
        try (Sides sides = new Sides(Installation.current(), engines, preparation)) {
            return work.with(sides);
        }
    };

    interface Work {
        Status with(Sides sides) throws IOException;
    }

    Status run(Engines engines, Preparation preparation, Work work) throws IOException;
}
