package tidemark.course.logs.check;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.WindowRow;
import tidemark.verdict.Status;

/**
 * What the check concludes.
 *
 * @param theory the job that reproduces the submission, if one does
 * @param onlyLacksLines whether none does, and lateness alone could explain the rows
 * @param zoneShift in milliseconds, already taken out of the submission's rows
 * @param expected the right rows, for the batches of the theory or else those that were asked for
 */
public record Finding(
        Status status,
        @Nullable Theory theory,
        Set<Mistake> mistakes,
        boolean onlyLacksLines,
        long zoneShift,
        Submission submission,
        List<WindowRow> expected) {}
