/** A user's own job, as the sides get it from a job folder. */
@NullMarked
package tidemark.userjob;

import org.jspecify.annotations.NullMarked;
