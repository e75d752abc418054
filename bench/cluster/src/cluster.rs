//! Nodes and their database.

use anyhow::{Context, Result};
use bench_rig::{Node, Recipe};

use crate::{Cable, Postgres};

/// Running `rejoin serve` processes, which end when this is dropped.
#[derive(Debug)]
pub struct Cluster {
    /// In the order of their launch. The first is named `node-0`.
    pub nodes: Vec<Node>,
    /// Without it, each node is on its own, on SQLite.
    pub postgres: Option<Postgres>,
    recipe: Recipe,
}

impl Cluster {
    /// Starts the nodes at the same moment, and waits until all are ready.
    pub fn start(recipe: Recipe, postgres: Option<Postgres>, nodes: usize) -> Result<Self> {
        let mut cluster = Self { nodes: Vec::new(), postgres, recipe };
        (0..nodes).try_for_each(|_| cluster.launch(None).map(drop))?;
        cluster.nodes.iter_mut().try_for_each(Node::wait_until_ready)?;
        Ok(cluster)
    }

    /// Launches one more from the same recipe, and waits until it is ready.
    pub fn add_node(&mut self) -> Result<&Node> {
        let node = self.launch(None)?;
        node.wait_until_ready()?;
        Ok(node)
    }

    /// Adds a node that reaches the database over the cable which is returned.
    pub fn add_node_on_a_cable(&mut self) -> Result<Cable> {
        let cable = Cable::to(self.database()?.address())?;
        self.launch(Some(&cable))?.wait_until_ready()?;
        Ok(cable)
    }

    /// Fails if the nodes use SQLite.
    pub fn database(&mut self) -> Result<&mut Postgres> {
        self.postgres.as_mut().context("these nodes use SQLite")
    }

    fn launch(&mut self, cable: Option<&Cable>) -> Result<&mut Node> {
        let url = |it: &Postgres| it.url(cable.map_or(it.address(), Cable::address));
        let (index, database) = (self.nodes.len(), self.postgres.as_ref().map(url));
        let name = format!("node-{index}");
        self.nodes.push(Node::launch(name, &self.recipe, database)?);
        Ok(&mut self.nodes[index])
    }
}
