/** What a job is to the core, which knows none by name. */
@NullMarked
package tidemark.job;

import org.jspecify.annotations.NullMarked;
