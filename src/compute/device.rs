//! The device: opening it, moving data to and from it, and turning its failures into errors.

use std::collections::HashMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};

use pollster::block_on;
use wgpu::{Buffer, BufferUsages, ErrorFilter};

use super::Error;
use crate::simd::cast_slice;
use crate::threads::lock;

/// A device and its queue. A clone shares them. It prints as the adapter's name.
#[derive(Clone)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// By a kernel's name and the number of dimensions.
    pub(super) pipelines: Arc<Mutex<HashMap<(&'static str, usize), wgpu::ComputePipeline>>>,
}

impl Gpu {
    /// The fastest adapter, or the one that `WGPU_BACKEND` and `WGPU_POWER_PREF` choose. All callers
    /// share one device, which is opened anew if it was lost.
    ///
    /// # Errors
    /// If there is no adapter, or it gives no device.
    pub fn open() -> Result<Self, Error> {
        static SHARED: Mutex<Option<Gpu>> = Mutex::new(None);
        let mut shared = lock(&SHARED);
        if let Some(gpu) = shared.as_ref().filter(|gpu| gpu.wait().is_ok()) {
            return Ok(gpu.clone());
        }
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(Error::NoAdapter);
        }
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            ..Default::default()
        };
        let adapter = block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
        let wanted = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&wanted)).map_err(refusal)?;
        Ok(shared.insert(Self::from_device(device, queue)).clone())
    }

    /// A renderer's own device, so that it can draw from the buffers. wgpu's default limits suffice.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            device,
            queue,
            pipelines: Arc::default(),
        }
    }

    /// Whether the adapter is a program on the CPU, whose speed says nothing of a GPU's.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Returns when all the work so far is done.
    ///
    /// # Errors
    /// If the device was lost.
    pub fn wait(&self) -> Result<(), Error> {
        // Only a mapping tells of a loss, short of replacing the owner's callback.
        self.scoped(|| self.mapped(&self.buffer(4, READ), 1, |_| ()))
            .0
    }

    /// The most bytes in one buffer of a kernel.
    pub(crate) fn max_bytes(&self) -> usize {
        let limits = self.device.limits();
        (limits
            .max_storage_buffer_binding_size
            .min(limits.max_buffer_size))
        .min(1 << 30) as usize
    }

    /// Catches the errors that wgpu would panic at. All use of the device goes through it.
    pub(crate) fn guarded<T, E: From<Error>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        match self.scoped(work) {
            (outcome, [None, None, None]) => outcome,
            // A lost device makes only invalid buffers, and then refuses to use them.
            _ if self.wait().is_err() => Err(Error::Lost.into()),
            (_, [Some(_), ..]) => Err(Error::OutOfMemory.into()),
            (_, [_, Some(error), _] | [.., Some(error)]) => Err(refusal(error).into()),
        }
    }

    /// Also gives the first lack of memory, the first invalid call and the first fault of the driver.
    fn scoped<T>(&self, work: impl FnOnce() -> T) -> (T, [Option<wgpu::Error>; 3]) {
        let filters = [
            ErrorFilter::Internal,
            ErrorFilter::Validation,
            ErrorFilter::OutOfMemory,
        ];
        let [internal, validation, memory] =
            filters.map(|filter| self.device.push_error_scope(filter));
        (
            work(),
            [memory, validation, internal].map(|scope| block_on(scope.pop())),
        )
    }

    pub(super) fn buffer(&self, bytes: usize, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("marbles"),
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A buffer of zeros, for kernels and for a renderer.
    pub(crate) fn storage(&self, bytes: usize) -> Buffer {
        self.buffer(
            bytes,
            BufferUsages::STORAGE
                | BufferUsages::VERTEX
                | BufferUsages::COPY_SRC
                | BufferUsages::COPY_DST,
        )
    }

    /// It takes effect before any later work.
    pub(crate) fn write(&self, buffer: &Buffer, first_word: usize, words: &[u32]) {
        self.queue
            .write_buffer(buffer, 4 * first_word as u64, cast_slice(words));
    }

    /// Waits for the first `words` of a buffer, which come by way of `staging`.
    pub(crate) fn read<T>(
        &self,
        buffer: &Buffer,
        words: usize,
        staging: &mut Storage,
        take: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, Error> {
        if words == 0 {
            return Ok(take(&[]));
        }
        let staging = staging.grown(self, 4 * words, |bytes| self.buffer(bytes, READ))?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, 4 * words as u64);
        self.queue.submit([encoder.finish()]);
        self.mapped(&staging, words, take)
    }

    fn mapped<T>(
        &self,
        buffer: &Buffer,
        words: usize,
        take: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, Error> {
        let (slice, (sender, receiver)) = (buffer.slice(..4 * words as u64), mpsc::channel());
        self.queue.submit([]);
        slice.map_async(wgpu::MapMode::Read, move |outcome| _ = sender.send(outcome));
        // wgpu has no error for a device that is lost during this call, and panics.
        let polled = catch_unwind(AssertUnwindSafe(|| {
            self.device.poll(wgpu::PollType::wait_indefinitely())
        }));
        if !(matches!(polled, Ok(Ok(_))) && matches!(receiver.recv(), Ok(Ok(())))) {
            return Err(Error::Lost);
        }
        let taken = take(cast_slice(
            &slice.get_mapped_range().map_err(|_| Error::Lost)?,
        ));
        buffer.unmap();
        Ok(taken)
    }
}

const READ: BufferUsages = BufferUsages::MAP_READ.union(BufferUsages::COPY_DST);

/// An error is `Copy`, so its words must last. Each different text is kept once.
fn refusal(cause: impl fmt::Display) -> Error {
    static TEXTS: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let (cause, mut texts) = (cause.to_string(), lock(&TEXTS));
    let known = texts.iter().copied().find(|&text| text == cause);
    Error::Refused(known.unwrap_or_else(|| {
        let text = cause.leak();
        texts.push(text);
        text
    }))
}

impl fmt::Display for Gpu {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.device.adapter_info();
        write!(formatter, "{} on {}", info.name, info.backend)?;
        if self.is_software() {
            write!(
                formatter,
                ", a software adapter, whose times are not those of a GPU"
            )?;
        }
        Ok(())
    }
}

/// A buffer that is kept from frame to frame. Growing forgets its content.
#[derive(Default)]
pub(crate) struct Storage(Option<Buffer>);

impl Storage {
    pub(crate) fn at_least(&mut self, gpu: &Gpu, bytes: usize) -> Result<Buffer, Error> {
        self.grown(gpu, bytes, |bytes| gpu.storage(bytes))
    }

    fn grown(
        &mut self,
        gpu: &Gpu,
        bytes: usize,
        make: impl FnOnce(usize) -> Buffer,
    ) -> Result<Buffer, Error> {
        if let Some(buffer) = self.0.take().filter(|buffer| buffer.size() >= bytes as u64) {
            return Ok(self.0.insert(buffer).clone());
        }
        // A binding must hold at least one item, even if none is used.
        let room = (bytes + bytes / 8 + 1)
            .next_multiple_of(256)
            .min(gpu.max_bytes());
        (room >= bytes)
            .then(|| self.0.insert(make(room)).clone())
            .ok_or(Error::OutOfMemory)
    }
}
