/** Scenarios of log events, written or random. */
@NullMarked
package tidemark.course.logs.scenario;

import org.jspecify.annotations.NullMarked;
