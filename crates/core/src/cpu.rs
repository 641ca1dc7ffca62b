//! Instruction sets as types, so that a whole search is compiled once for each and chosen once.

/// Proof that an instruction set is present.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether it is `Simd128`.
    const IS_SIMD128: bool = false;

    /// Calls `body`, compiled for this instruction set.
    ///
    /// Only what is inlined into `body` gains, so hot code is `#[inline(always)]` and every
    /// recursive function enters through here.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// A constant in each implementation, so a `match` on it costs nothing.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// A constant in each implementation, so a `match` on it costs nothing.
    #[cfg(avx512)]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }

    /// A constant in each implementation, so a `match` on it costs nothing.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn neon(self) -> Option<Neon> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        // One copy of each body, as with the other instruction sets, and not one for each caller.
        #[inline(never)]
        fn compiled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        compiled(body)
    }
}

/// AVX2 with the scalar bit instructions that every AVX2 processor also has.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: an `Avx2` exists only where `detect` found these features.
        unsafe { compiled(body) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

/// AVX-512 as Ice Lake and Zen 4 have it. Earlier processors slow down when they use theirs.
#[cfg(avx512)]
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

#[cfg(avx512)]
impl Avx512 {
    /// It goes with a chosen `Avx2` where it is present, unless `QIJU_CPU=avx2`.
    pub fn chosen() -> Option<Self> {
        static CHOSEN: std::sync::LazyLock<Option<Avx512>> = std::sync::LazyLock::new(|| {
            let present = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512cd")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vnni")
                && is_x86_feature_detected!("avx512vpopcntdq");
            match InstructionSet::chosen() {
                InstructionSet::Avx2(avx2) if present && !is_forced("avx2") => Some(Avx512(avx2)),
                _ => None,
            }
        });
        *CHOSEN
    }
}

#[cfg(avx512)]
impl Cpu for Avx512 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vl,avx512vnni,avx512vpopcntdq")]
        fn compiled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: an `Avx512` exists only where `chosen` found these features.
        unsafe { compiled(body) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self.0)
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }
}

/// Every AArch64 has NEON, so this only chooses the kernels that are written for it.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug)]
pub struct Neon;

#[cfg(target_arch = "aarch64")]
impl Cpu for Neon {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Portable.run(body)
    }

    #[inline(always)]
    fn neon(self) -> Option<Neon> {
        Some(self)
    }
}

/// WebAssembly's vectors. Their kernels build for any processor, so that the tests can run them.
#[cfg(any(test, target_family = "wasm"))]
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

#[cfg(any(test, target_family = "wasm"))]
impl Cpu for Simd128 {
    const IS_SIMD128: bool = true;

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Portable.run(body)
    }
}

/// The instruction set that searches use: the best one present, unless `QIJU_CPU=portable`. WebAssembly has
/// no choice, since a second copy of the search would have to be downloaded.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    #[cfg(not(target_family = "wasm"))]
    Portable,
    #[cfg(target_family = "wasm")]
    Simd128(Simd128),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl InstructionSet {
    #[cfg(target_family = "wasm")]
    pub fn chosen() -> Self {
        Self::Simd128(Simd128)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn chosen() -> Self {
        static CHOSEN: std::sync::LazyLock<InstructionSet> = std::sync::LazyLock::new(|| {
            if is_forced("portable") {
                return InstructionSet::Portable;
            }
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = Avx2::detect() {
                return InstructionSet::Avx2(avx2);
            }
            #[cfg(target_arch = "aarch64")]
            if std::arch::is_aarch64_feature_detected!("neon") {
                return InstructionSet::Neon(Neon);
            }
            InstructionSet::Portable
        });
        *CHOSEN
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Portable => "portable",
            #[cfg(target_family = "wasm")]
            Self::Simd128(_) => "simd128",
            #[cfg(avx512)]
            Self::Avx2(_) if Avx512::chosen().is_some() => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn is_forced(name: &str) -> bool {
    std::env::var("QIJU_CPU").is_ok_and(|forced| forced.eq_ignore_ascii_case(name))
}

/// Evaluates `$body` with `$cpu` bound to the chosen [`Cpu`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        match $crate::cpu::InstructionSet::chosen() {
            #[cfg(target_family = "wasm")]
            $crate::cpu::InstructionSet::Simd128($cpu) => $body,
            #[cfg(not(target_family = "wasm"))]
            $crate::cpu::InstructionSet::Portable => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::InstructionSet::Avx2($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::InstructionSet::Neon($cpu) => $body,
        }
    };
}
#[doc(inline)]
pub use with_cpu;

/// The same, but with AVX-512 where the constant `$gains` holds. Other code is spared a third copy.
#[cfg(avx512)]
macro_rules! with_widest_cpu {
    ($gains:expr, $cpu:ident => $body:expr) => {
        if const { $gains } && let Some($cpu) = $crate::cpu::Avx512::chosen() {
            $body
        } else {
            $crate::cpu::with_cpu!($cpu => $body)
        }
    };
}
#[cfg(not(avx512))]
macro_rules! with_widest_cpu {
    ($gains:expr, $cpu:ident => $body:expr) => {
        $crate::cpu::with_cpu!($cpu => $body)
    };
}
pub(crate) use with_widest_cpu;
