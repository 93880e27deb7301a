/** Small schedules written in YAML, run on the real engines and traced step by step. */
@NullMarked
package tidemark.scenario;

import org.jspecify.annotations.NullMarked;
