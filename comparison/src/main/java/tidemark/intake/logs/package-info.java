/** Reads web servers' logs, in the formats of {@code formats.yaml} or by the user's pattern. */
@NullMarked
package tidemark.intake.logs;

import org.jspecify.annotations.NullMarked;
