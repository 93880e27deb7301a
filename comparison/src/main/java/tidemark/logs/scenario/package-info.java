/** Scenarios of log events, written or random. */
@NullMarked
package tidemark.logs.scenario;

import org.jspecify.annotations.NullMarked;
