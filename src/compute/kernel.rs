//! Compiling and running compute shaders.

use wgpu::{Buffer, BufferUsages};

use super::Gpu;
use crate::threads::lock;

/// The threads of every kernel's workgroup.
pub(super) const GROUP: usize = 256;
/// The most in one dispatch, on any device.
pub(crate) const MAX_THREADS: usize = 65_535 * GROUP;
/// The words from one dispatch's parameters to the next, which suits any device's alignment.
const PARAMETER_WORDS: usize = 64;

/// A shader for either dimension. Its binding 0 has its parameters, and it uses each later one.
pub(crate) struct Kernel {
    pub name: &'static str,
    pub sources: &'static [&'static str],
}

pub(crate) struct Dispatch {
    pub kernel: &'static Kernel,
    pub parameters: Vec<u32>,
    pub buffers: Vec<Buffer>,
    pub threads: usize,
}

/// Submits the dispatches, of which each sees what those before it wrote.
pub(crate) fn run(gpu: &Gpu, dimensions: usize, dispatches: &[Dispatch]) {
    let mut words = vec![0; PARAMETER_WORDS * dispatches.len()];
    let (uniforms, bytes) = (
        gpu.buffer(
            4 * words.len(),
            BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        ),
        4 * PARAMETER_WORDS as u64,
    );
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    for ((index, dispatch), words) in (0..).zip(dispatches).zip(words.chunks_mut(PARAMETER_WORDS)) {
        words[..dispatch.parameters.len()].copy_from_slice(&dispatch.parameters);
        let parameters = wgpu::BufferBinding {
            buffer: &uniforms,
            offset: index * bytes,
            size: wgpu::BufferSize::new(bytes),
        };
        let resources = [wgpu::BindingResource::Buffer(parameters)]
            .into_iter()
            .chain(dispatch.buffers.iter().map(Buffer::as_entire_binding));
        let entries = Vec::from_iter(
            (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        );
        let pipeline = dispatch.kernel.pipeline(gpu, dimensions);
        let layout = &pipeline.get_bind_group_layout(0);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            &gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            }),
            &[],
        );
        pass.dispatch_workgroups(dispatch.threads.div_ceil(GROUP) as u32, 1, 1);
    }
    drop(pass);
    gpu.write(&uniforms, 0, &words);
    gpu.queue.submit([encoder.finish()]);
}

impl Kernel {
    fn pipeline(&self, gpu: &Gpu, dimensions: usize) -> wgpu::ComputePipeline {
        let compile = || {
            let source = format!(
                "const D = {dimensions}u; const GROUP = {GROUP}u; alias Ints = vec{dimensions}<i32>;\n{}{}",
                include_str!("boxes.wgsl"),
                self.sources.concat()
            );
            let label = Some(self.name);
            let module = &gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label,
                    source: wgpu::ShaderSource::Wgsl(source.into()),
                });
            gpu.device
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label,
                    layout: None,
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    cache: None,
                })
        };
        lock(&gpu.pipelines)
            .entry((self.name, dimensions))
            .or_insert_with(compile)
            .clone()
    }
}
