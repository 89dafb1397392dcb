//! A macro that gives several structs the same fields, so that those are declared once.
//!
//! The jobs that draw plots were released with flat fields, as in `job.ylim`. So they cannot hold a
//! common struct, and Rust has no other way to share fields. [`plots`](super::plots) uses this.

/// Declares jobs that share fields. The input is a struct of the shared fields, and then the jobs,
/// whose own fields each have a default after `=`.
///
/// Every job gets its own fields and the shared ones, and two methods to convert between the
/// job and that struct.
macro_rules! plot_jobs {
    (
        $(#[$shared_attribute:meta])*
        struct $fields:ident $shared:tt

        $($(#[$attribute:meta])* pub struct $job:ident $own:tt)+
    ) => {
        $(#[$shared_attribute])*
        pub(in crate::job) struct $fields $shared

        $(plot_jobs!(@one $(#[$attribute])* $job $own $fields $shared);)+
    };

    // One job, with both lists of fields taken apart.
    (
        @one $(#[$attribute:meta])* $job:ident
        { $($(#[$own_doc:meta])* pub $own:ident: $own_type:ty = $default:expr,)+ }
        $fields:ident { $($(#[$shared_doc:meta])* pub $shared:ident: $shared_type:ty,)+ }
    ) => {
        $(#[$attribute])*
        pub struct $job {
            $($(#[$own_doc])* pub $own: $own_type,)+
            $($(#[$shared_doc])* pub $shared: $shared_type,)+
        }

        impl $job {
            /// The job with these shared fields, and its own at their defaults.
            pub(in crate::job) fn with_plot_fields(fields: $fields) -> Self {
                Self { $($own: $default,)+ $($shared: fields.$shared,)+ }
            }

            /// A copy of the job's shared fields.
            pub(in crate::job) fn plot_fields(&self) -> $fields {
                $fields { $($shared: self.$shared.clone(),)+ }
            }
        }
    };
}
pub(super) use plot_jobs;
