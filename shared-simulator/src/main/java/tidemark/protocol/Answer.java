package tidemark.protocol;

import org.jspecify.annotations.Nullable;
import tidemark.history.Description;
import tidemark.side.CheckpointIdentity;

/**
 * A side's word on an order that it has carried out.
 *
 * @param code as its {@link CheckpointIdentity} has it
 * @param firstStep the step at which its job took over: 0, unless it resumed
 * @param mismatch after a check, why its state cannot be resumed from
 * @param description if that was asked for
 */
public record Answer(
        String version,
        String code,
        int firstStep,
        CheckpointIdentity.@Nullable Mismatch mismatch,
        @Nullable Description description) {}
